//! What Python can ask of a `Position`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use zombie_dice::Action;
use zombie_dice::game::Dice;
use zombie_dice::strategy::Quantity;

use crate::errors::Outcome;
use crate::facts::Fact;
use crate::given::Given;
use crate::position::Position;
use crate::rules::Rules;
use crate::{drawing, graphs, report};

fn by_kind<'py>(py: Python<'py>, dice: Dice<'_>) -> PyResult<Bound<'py, PyDict>> {
    dice.iter()
        .map(|(die, count)| (die.name(), count))
        .into_py_dict(py)
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (position = None, rules = None, **keys))]
    fn new(
        py: Python<'_>,
        position: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyAny>>,
        keys: Option<&Bound<'_, PyDict>>,
    ) -> Outcome<Self> {
        let rules = match position.and_then(|position| position.cast_exact::<Self>().ok()) {
            Some(checked) if rules.is_none() => checked.get().rules().0,
            _ => Rules::new(rules, None)?.0,
        };
        let advisor = graphs::prepared(py, None, &rules)?;
        Ok(Given::from_call(&rules, position, keys)?
            .position(&advisor)?
            .into())
    }

    /// The rules that it is under.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.glance().rules().clone())
    }

    /// How many players have a score in it.
    #[getter]
    fn players(&self) -> usize {
        // Only two play in an evaluation, so this tells a strategy nothing of the scores.
        self.glance().scores().len()
    }

    /// Everyone's banked score, in the order of play.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.look_at(Fact::Scoreboard).scores())
    }

    /// The index in `scores` of the player to move.
    #[getter]
    fn mover(&self) -> usize {
        self.look_at(Fact::Scoreboard).mover()
    }

    /// The mover's place in the scores, counted from 1 as the keyword is.
    #[getter]
    fn turn(&self) -> usize {
        self.mover() + 1
    }

    /// The place in the scores, from 1, of the player who began.
    #[getter]
    fn first(&self) -> usize {
        self.look_at(Fact::Scoreboard).first() + 1
    }

    /// The mover's banked score.
    #[getter]
    fn score(&self) -> u32 {
        self.look_at(Fact::Score).own_score()
    }

    /// The best score among the others.
    #[getter]
    fn rival(&self) -> u32 {
        self.look_at(Fact::Rival).rival_score()
    }

    /// How far ahead of `rival` a stop would leave the mover.
    #[getter]
    fn lead(&self) -> i64 {
        Quantity::Lead.of(self.look_at(Fact::Lead))
    }

    /// `"open"` until someone has the target, and then `"last-turn"` or `"tiebreak"`.
    #[getter]
    fn phase(&self) -> &'static str {
        self.look_at(Fact::Phase).phase().name()
    }

    /// How many others would get a turn if this one ended the game.
    #[getter]
    fn replies(&self) -> usize {
        self.look_at(Fact::Scoreboard).replies()
    }

    /// The brains of this turn.
    #[getter]
    fn brains(&self) -> u32 {
        self.look_at(Fact::Brains).brains()
    }

    /// The shotgun blasts taken in this turn.
    #[getter]
    fn shotguns(&self) -> u32 {
        self.look_at(Fact::Shotguns).blasts()
    }

    /// How many dice show feet.
    #[getter]
    fn feet(&self) -> u32 {
        self.look_at(Fact::Feet).feet().len()
    }

    /// How many more blasts would bust the turn.
    #[getter]
    fn lives(&self) -> u32 {
        self.look_at(Fact::Lives).lives()
    }

    /// The rolls made in this turn. The dice do not show them, so it may be `None`, but never for a strategy.
    #[getter]
    pub fn rolls(&self) -> Option<u32> {
        // An evaluation that was not counting them throws this answer away, and starts again.
        self.look_at(Fact::Rolls)
            .rolls_made()
            .or(self.is_shown_to_a_strategy.then_some(1))
    }

    /// The dice in the cup, by kind.
    #[getter]
    fn cup<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_kind(py, self.look_at(Fact::Cup).cup())
    }

    /// The dice that are out until a refill, by kind: brains, and the bus's discards.
    #[getter]
    fn brain_dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_kind(py, self.look_at(Fact::BrainDice).aside())
    }

    /// The dice that show shotguns, by kind.
    #[getter]
    fn shotgun_dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_kind(py, self.look_at(Fact::ShotgunDice).shotguns())
    }

    /// The dice that show feet, by kind.
    #[getter]
    fn feet_dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_kind(py, self.look_at(Fact::FeetDice).feet())
    }

    /// `"helmet"` or `"drink"`, if Santa shows one.
    #[getter]
    fn gift(&self) -> Option<&'static str> {
        self.look_at(Fact::AllTheDice)
            .gift()
            .map(|gift| gift.name())
    }

    /// `"waiting"`, `"aboard"` or `"gone"`, if the rules have the School Bus.
    #[getter]
    fn bus(&self) -> Option<&'static str> {
        self.look_at(Fact::AllTheDice).bus().map(|bus| bus.name())
    }

    /// The legal actions.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        // Every key of a position has these.
        PyTuple::new(
            py,
            self.glance()
                .actions()
                .map(Action::name)
                .collect::<Vec<_>>(),
        )
    }

    /// The chance that each legal way of rolling busts at once.
    #[getter]
    fn bust<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let risk =
            |action: Action| Some((action.name(), self.look_at(Fact::Bust).bust_chance(action)?));
        self.glance().actions().filter_map(risk).into_py_dict(py)
    }

    /// The position as plain data, which any question takes.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        report::keys(py, self.whole())
    }

    fn _repr_svg_(&self) -> String {
        drawing::position(self.whole())
    }

    fn __str__(&self) -> String {
        self.whole().to_string()
    }

    fn __repr__(&self) -> String {
        match self.glance().rules().preset_name() {
            Some("common") => format!("Position('{}')", self.whole()),
            Some(preset) => format!("Position('{}', '{preset}')", self.whole()),
            None => format!(
                "<Position: {}, under {}>",
                self.whole(),
                self.glance().rules()
            ),
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.whole() == other.whole()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.whole().hash(&mut hasher);
        hasher.finish()
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, text: &str, rules: &Rules, rolls: Option<u32>) -> Outcome<Self> {
        let position = graphs::prepared(py, None, &rules.0)?.position(text)?;
        Ok(rolls
            .into_iter()
            .fold(position, zombie_dice::Position::with_rolls_made)
            .into())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<impl IntoPyObject<'py, Error = PyErr> + use<'py>> {
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (self.__str__(), self.rules(), self.rolls()),
        ))
    }
}
