//! How a game stands.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zombie_dice::Rules;
use zombie_dice::frontend::{ScorePad, TurnSoFar, wording};
use zombie_dice::game::{Action, Bus, Event, Move};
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
    /// Each legal action, with its name for a button.
    actions: Vec<(String, String)>,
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
    /// What goes back in the cup before the next roll.
    refill: Option<String>,
}

impl TurnView {
    fn new(rules: &Rules, turn: TurnSoFar, refill: Option<&str>) -> Self {
        // Once the bus is boarded, discards lie among the brains.
        let aside_face = turn
            .bus
            .is_none_or(|bus| bus == Bus::Waiting)
            .then_some(Face::Brain);
        let mut aside = DieView::of_pile(rules, turn.aside, aside_face);
        let gift = rules.kind_of(PublishedDie::Santa).zip(turn.gift);
        aside.extend(DieView::of_roll(rules, gift.as_slice()));
        Self {
            is_start: turn.is_start,
            words: turn.words,
            brains: turn.brains,
            blasts: turn.blasts,
            aside,
            shotguns: DieView::of_pile(rules, turn.shotguns, Some(Face::Shotgun)),
            feet: DieView::of_pile(rules, turn.feet, Some(Face::Feet)),
            cup: DieView::of_pile(rules, turn.cup, None),
            refill: refill.map(str::to_owned),
        }
    }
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
    let named = |&action: &Action| {
        (
            action.to_string(),
            wording::capitalized(wording::verb(action)),
        )
    };
    let view = GameView {
        settings: Settings::of(pad.rules()),
        rules: wording::rules(pad.rules()),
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
        actions: Action::ALL.iter().filter(is_legal).map(named).collect(),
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
