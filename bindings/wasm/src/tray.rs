//! The dice of a question, as they are tapped in.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zombie_dice::Rules;
use zombie_dice::frontend::Tray;
use zombie_dice::game::{Bus, Roll};

use crate::Result;
use crate::dice::{DieKey, DieView, keypad};
use crate::rules::Settings;

/// A [`Tray`], with its dice as a roll writes them, and its discards by the names of their kinds.
#[derive(Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    pub scores: Vec<u32>,
    pub mover: usize,
    dice: Vec<String>,
    discards: Vec<String>,
    is_counts_only: bool,
    #[tsify(optional)]
    total: Option<u32>,
    #[tsify(optional)]
    blasts: Option<u32>,
    #[tsify(optional)]
    rolls: Option<u32>,
    #[tsify(optional)]
    bus: Option<String>,
}

impl Query {
    pub fn of_counts(Tray { scores, mover, .. }: Tray) -> Self {
        Self {
            scores,
            mover,
            is_counts_only: true,
            ..Self::default()
        }
    }

    pub fn tray(&self, rules: &Rules) -> Result<Tray> {
        let kind_named = |name: &String| {
            rules
                .dice()
                .iter()
                .position(|die| die.name() == name)
                .unwrap_or(usize::MAX)
        };
        let mut tray = Tray::default();
        tray.scores = self.scores.clone();
        tray.mover = self.mover;
        tray.is_counts_only = self.is_counts_only;
        tray.total = self.total;
        tray.blasts = self.blasts;
        tray.rolls = self.rolls;
        tray.dice = Roll::parse(rules, &self.dice.join(" "))?.dice().to_vec();
        tray.discards = self.discards.iter().map(kind_named).collect();
        tray.bus = self.bus.as_deref().map(str::parse).transpose()?;
        tray.check(rules)?;
        Ok(tray)
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TrayView {
    /// Each die that lies there, and whether it may be taken away.
    dice: Vec<DieKey>,
    keypad: Vec<Vec<DieKey>>,
    /// The keys that matter even where only counts are given.
    gifts: Vec<DieKey>,
    /// Each kind, and whether one more of it could have been discarded on the bus.
    discards: Vec<DieKey>,
    /// Where the bus could be, if the rules have it.
    bus_states: Vec<String>,
    /// Whether the counts could go one higher.
    allows_more_brains: bool,
    allows_more_blasts: bool,
    /// What Santa's gift does, if he shows one.
    gift: Option<String>,
    remedy: Option<Remedy>,
}

/// What is wrong with the scores, and the nearest that are right.
#[derive(Serialize, Tsify)]
pub struct Remedy {
    problem: String,
    offer: String,
    scores: Vec<u32>,
    mover: usize,
}

/// It throws if the dice cannot lie on the table together.
#[wasm_bindgen(js_name = viewTray)]
pub fn view_tray(settings: Ts<Settings>, query: Ts<Query>) -> Result<Ts<TrayView>> {
    let rules = settings.to_rust()?.rules()?;
    let tray = query.to_rust()?.tray(&rules)?;
    let allows = |change: &dyn Fn(&mut Tray)| {
        let mut changed = tray.clone();
        change(&mut changed);
        changed.is_possible(&rules)
    };
    let lying = |(place, die)| DieKey::new(die, allows(&|tray| _ = tray.dice.remove(place)));
    let key = |kind, face| {
        DieKey::new(
            DieView::new(&rules, kind, Some(face)),
            allows(&|tray| tray.dice.push((kind, face))),
        )
    };
    let discard = |kind| {
        DieKey::new(
            DieView::new(&rules, kind, None),
            allows(&|tray| tray.discards.push(kind)),
        )
    };
    let one_more = |count: Option<u32>| Some(count.unwrap_or(0).saturating_add(1));
    let bus_states = Bus::ALL
        .iter()
        .filter(|&&bus| rules.has_bus() && allows(&|tray| tray.bus = Some(bus)));
    let view = TrayView {
        dice: DieView::of_roll(&rules, &tray.dice)
            .into_iter()
            .enumerate()
            .map(lying)
            .collect(),
        keypad: keypad(&rules, |kind, face| tray.why_not(&rules, kind, face)),
        gift: tray.gift_words(&rules).map(str::to_owned),
        remedy: tray.score_remedy(&rules).map(|remedy| Remedy {
            problem: remedy.problem,
            offer: remedy.offer,
            scores: remedy.scores,
            mover: remedy.mover,
        }),
        gifts: Tray::gifts(&rules)
            .map(|(kind, face)| key(kind, face))
            .collect(),
        discards: (0..rules.dice().len()).map(discard).collect(),
        bus_states: bus_states.map(Bus::to_string).collect(),
        allows_more_brains: allows(&|tray| tray.total = one_more(tray.total)),
        allows_more_blasts: allows(&|tray| tray.blasts = one_more(tray.blasts)),
    };
    Ok(view.into_ts()?)
}
