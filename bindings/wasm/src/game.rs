//! How a game stands.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zombie_dice::Rules;
use zombie_dice::frontend::{self, ScorePad, TurnSoFar, plain, wording};
use zombie_dice::game::{Action, Event, Move};
use zombie_dice::rules::{Face, PublishedDie};

use crate::Result;
use crate::dice::DieView;
use crate::level::Level;
use crate::rules::Settings;
use crate::tray::Query;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    settings: Settings,
    rules: String,
    /// Whose turn it is, or who has won.
    heading: String,
    /// Those who have not left, as they sit round the table.
    players: Vec<PlayerView>,
    mover: Option<PlayerView>,
    /// Each number of players that the game has had.
    sizes: Vec<usize>,
    /// As text, since it can be too large for a JavaScript number.
    seed: Option<String>,
    moves: usize,
    /// How many moves an undo leaves, if there can be one.
    undoes_to: Option<usize>,
    /// The line of a file in which its record broke off.
    cut_short: Option<usize>,
    last_move: Option<MoveView>,
    turn: Option<TurnView>,
    /// The legal ones.
    actions: Vec<String>,
    /// Each action of the rules, with its name for a button.
    all_actions: Vec<(String, String)>,
    /// Each name in a roll-off, with the brains that they have rolled this time.
    roll_off: Vec<(String, Option<u32>)>,
    /// The turn's scores, for a question about counts.
    query: Option<Query>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    seat: usize,
    name: String,
    score: u32,
    is_bot: bool,
    /// How well a bot plays, if the page offers its strategy.
    level: Option<Level>,
    has_won: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MoveView {
    words: String,
    dice: Vec<DieView>,
    bus_face: Option<String>,
    is_bust: bool,
    /// What an expansion did to it.
    twists: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TurnView {
    is_start: bool,
    words: String,
    brains: u32,
    blasts: u32,
    aside: Vec<DieView>,
    shotguns: Vec<DieView>,
    feet: Vec<DieView>,
    cup: Vec<DieView>,
    /// Where the School Bus is, once it has been boarded.
    ride: Option<String>,
    /// What goes back in the cup before the next roll.
    refill: Option<String>,
}

impl TurnView {
    pub fn new(rules: &Rules, turn: TurnSoFar, refill: Option<&str>) -> Self {
        let mut aside = DieView::of_faces(rules, &turn.aside_faces);
        let gift = rules.kind_of(PublishedDie::Santa).zip(turn.gift);
        aside.extend(DieView::of_roll(rules, gift.as_slice()));
        Self {
            is_start: turn.is_start,
            words: turn.words,
            brains: turn.brains,
            blasts: turn.blasts,
            aside,
            shotguns: DieView::of_faces(rules, &turn.shotgun_faces),
            feet: DieView::of_pile(rules, turn.feet, Some(Face::Feet)),
            cup: DieView::of_pile(rules, turn.cup, None),
            ride: turn.ride.map(str::to_owned),
            refill: refill.map(str::to_owned),
        }
    }
}

pub fn actions_of(rules: &Rules) -> Vec<(String, String)> {
    let actions = Action::ALL
        .iter()
        .filter(|&&action| action != Action::Bus || rules.has_bus());
    actions
        .map(|&action| {
            (
                action.to_string(),
                wording::capitalized(wording::verb(action)),
            )
        })
        .collect()
}

fn last_move(pad: &ScorePad) -> Option<MoveView> {
    let roll = if let Move::Roll(roll) = pad.moves().last()? {
        Some(roll)
    } else {
        None
    };
    let (words, event) = pad.story().last()?;
    Some(MoveView {
        words,
        is_bust: event == Event::Bust,
        twists: pad.twists(),
        dice: roll
            .map(|roll| DieView::of_roll(pad.rules(), roll.dice()))
            .unwrap_or_default(),
        bus_face: roll
            .and_then(|roll| roll.bus())
            .map(|face| face.to_string()),
    })
}

/// It throws if the text is no record.
#[wasm_bindgen(js_name = viewGame)]
pub fn view_game(record: &str) -> Result<Ts<GameView>> {
    let pad = ScorePad::parse(record)?;
    let player = |seat: usize| PlayerView {
        seat,
        name: pad.players()[seat].name.clone(),
        score: pad.scores()[seat],
        is_bot: pad.players()[seat].strategy.is_some(),
        level: pad.players()[seat].strategy.as_deref().and_then(Level::of),
        has_won: pad.winners().is_some_and(|winners| winners.contains(&seat)),
    };
    let is_legal = |&&action: &&Action| match action {
        Action::Stop => pad.allows(&Move::Stop),
        _ => pad.throw(action).is_some(),
    };

    let view = GameView {
        settings: Settings::of(pad.rules()),
        rules: plain::rules(pad.rules()),
        all_actions: actions_of(pad.rules()),
        roll_off: pad
            .roll_off()
            .into_iter()
            .map(|(seat, brains)| (pad.players()[seat].name.clone(), brains))
            .collect(),
        heading: pad.heading(),
        players: pad.seats().into_iter().map(player).collect(),
        mover: pad.mover().map(player),
        sizes: pad.sizes(),
        seed: pad.seed().map(|seed| seed.to_string()),
        moves: pad.moves().len(),
        undoes_to: pad.undoes_to(),
        cut_short: pad.cut_short(),
        last_move: last_move(&pad),
        turn: pad
            .turn()
            .map(|turn| TurnView::new(pad.rules(), turn, pad.refill(Action::Roll))),
        actions: Action::ALL
            .iter()
            .filter(is_legal)
            .map(Action::to_string)
            .collect(),
        query: pad.tray().map(Query::of_counts),
    };
    Ok(view.into_ts()?)
}

/// Each move in words.
#[wasm_bindgen(js_name = tellGame)]
pub fn tell_game(record: &str) -> Result<Vec<String>> {
    Ok(ScorePad::parse(record)?
        .story()
        .map(|(words, _)| words)
        .collect())
}

/// A name for each stage of a game, from its start on. It throws if the text is no record.
#[wasm_bindgen(js_name = stagesOf)]
pub fn stages_of(record: &str) -> Result<Vec<String>> {
    let stages = frontend::stages_of(record)?;
    Ok(stages.iter().map(u64::to_string).collect())
}
