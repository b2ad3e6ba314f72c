//! Everything that takes working out.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zombie_dice::Advisor;
use zombie_dice::frontend::chart::{Chart, Seating};
use zombie_dice::frontend::practice::due_again;
use zombie_dice::frontend::report::{Answer, ReviewReport, Standings};
use zombie_dice::frontend::{Sitting, TableFinder, wording};
use zombie_dice::record::Record;

use crate::Result;
use crate::answer::{AnswerView, Exactness, Figure};
use crate::device::Device;
use crate::learn::BoundaryView;
use crate::practice::{History, PuzzleView, Wanted};
use crate::readings::Readings;
use crate::refusal::needs_the_fast_build;
use crate::review::ReviewView;
use crate::rules::Settings;
use crate::standings::{Judged, StandingsView, Summaries};
use crate::tables::{WantedTable, with_table};
use crate::tray::Query;
use crate::why::{Subject, WhyView};

/// Answers under one set of rules.
#[wasm_bindgen]
pub struct Solver {
    finder: TableFinder,
    device: Device,
}

/// An answer, and what else the dice could mean.
#[derive(Serialize, Tsify)]
pub struct Asked {
    answer: AnswerView,
    /// The counts that the answer was worked out for.
    basis: String,
    readings: Readings,
    /// In words, each die that a shotgun has rescued.
    rescues: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    /// By seat.
    chances: Vec<Figure>,
    exactness: Exactness,
    /// If the mover has something to decide.
    answer: Option<AnswerView>,
}

#[wasm_bindgen]
impl Solver {
    /// It throws if the device lacks the memory for these rules.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: Ts<Settings>, device: Device) -> Result<Self> {
        let rules = settings.to_rust()?.rules()?;
        let watcher = device.clone();
        let advisor =
            Advisor::without_tables(rules).with_progress(move |progress| watcher.show(progress));
        let finder = finder_for(advisor, &device);
        finder.check_memory()?;
        finder.advisor().prepare()?;
        Ok(Self { finder, device })
    }

    #[wasm_bindgen(js_name = wantedTable)]
    pub fn wanted_table(&self, players: usize) -> Result<Option<Ts<WantedTable>>> {
        let wanted = WantedTable::of(self.finder.advisor(), players);
        Ok(wanted.map(|wanted| wanted.into_ts()).transpose()?)
    }

    /// It throws if the bytes are damaged.
    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&mut self, bytes: &[u8]) -> Result<()> {
        let advisor = with_table(self.finder.advisor(), bytes)?;
        self.finder = finder_for(advisor, &self.device);
        Ok(())
    }

    /// Whether to answer at once with an estimate, where an exact answer needs a solve.
    #[wasm_bindgen(js_name = preferEstimates)]
    pub fn prefer_estimates(&mut self, prefers_estimates: bool) {
        self.finder = self
            .finder
            .clone()
            .with_estimates_preferred(prefers_estimates);
    }

    /// It is undefined while there are too few dice for a question, or a doubt about a rescue is open.
    pub fn ask(&mut self, query: Ts<Query>) -> Result<Option<Ts<Asked>>> {
        let rules = self.finder.rules();
        let Some(fit) = query.to_rust()?.tray(rules)?.fit(rules)? else {
            return Ok(None);
        };
        let rescues = fit
            .rescued
            .iter()
            .map(|&kind| wording::rescue(rules, kind))
            .collect();
        let answer = Answer::new(&mut self.finder, &fit.question, false)?;
        let asked = Asked {
            rescues,
            basis: format!("For {}", fit.words),
            readings: Readings::of(&fit),
            answer: answer.into(),
        };
        Ok(Some(asked.into_ts()?))
    }

    pub fn standing(&mut self, record: &str) -> Result<Ts<Standing>> {
        let record = Record::parse(record)?;
        let game = record.game();
        let advisor = match game.position() {
            Some(position) => self.finder.ready_at(position)?,
            None => self.finder.advisor(),
        };
        let chances = advisor.chances(game)?;
        let decision = game.position().filter(|position| !position.is_turn_start());
        let answer =
            decision.map(|position| Answer::new(&mut self.finder, &position.clone().into(), false));
        let standing = Standing {
            chances: chances.by_seat.into_iter().map(Figure::chance).collect(),
            exactness: Exactness::new(chances.accuracy, game.players_present()),
            answer: answer.transpose()?.map(AnswerView::from),
        };
        Ok(standing.into_ts()?)
    }

    /// It is undefined if there is nothing to decide.
    pub fn why(&mut self, subject: Ts<Subject>) -> Result<Option<Ts<WhyView>>> {
        let Some(question) = subject.to_rust()?.question(self.finder.rules())? else {
            return Ok(None);
        };
        Ok(Some(
            WhyView::from(Answer::new(&mut self.finder, &question, true)?).into_ts()?,
        ))
    }

    /// The record after the next move of a bot.
    #[wasm_bindgen(js_name = moveForBot)]
    pub fn move_for_bot(&mut self, record: &str) -> Result<String> {
        let mut sitting = Sitting::with_named_bots(&mut self.finder, Record::parse(record)?)?;
        sitting.advance()?;
        Ok(sitting.file_text().to_owned())
    }

    pub fn puzzle(&mut self, wanted: Ts<Wanted>) -> Result<Ts<PuzzleView>> {
        needs_the_fast_build!();
        Ok(wanted.to_rust()?.puzzle(&mut self.finder)?.into_ts()?)
    }

    /// The keys of the mistakes that are due.
    pub fn due(&self, history: Ts<History>) -> Result<Vec<String>> {
        needs_the_fast_build!();
        let history = history.to_rust()?;
        Ok(due_again(&history.attempts, history.today))
    }

    pub fn judge(&mut self, record: &str) -> Result<Ts<Judged>> {
        needs_the_fast_build!();
        let review = ReviewReport::new(&mut self.finder, &Record::parse(record)?)?;
        Ok(Judged::from(review.summary()).into_ts()?)
    }

    pub fn standings(&self, summaries: Ts<Summaries>) -> Result<Ts<StandingsView>> {
        needs_the_fast_build!();
        let standings = Standings::new(&summaries.to_rust()?.games);
        Ok(StandingsView::from(standings).into_ts()?)
    }

    pub fn review(&mut self, record: &str) -> Result<Ts<ReviewView>> {
        needs_the_fast_build!();
        Ok(ReviewView::from(ReviewReport::new(
            &mut self.finder,
            &Record::parse(record)?,
        )?)
        .into_ts()?)
    }

    /// Where to roll and stop with the query's dice and seat. It is undefined while there are too few dice.
    pub fn boundary(&mut self, query: Ts<Query>) -> Result<Option<Ts<BoundaryView>>> {
        needs_the_fast_build!();
        let query = query.to_rust()?;
        let rules = self.finder.rules();
        let Some(fit) = query.tray(rules)?.fit(rules)? else {
            return Ok(None);
        };
        let seating = Seating::new(
            Some(query.mover + 1),
            query.scores.iter().skip(2).copied().collect(),
        );
        let words = BoundaryView::dice_in_words(&fit);
        let chart = Chart::quick_boundary(&mut self.finder, &seating, &fit.dice, &words)?;
        let view = BoundaryView::of(chart, &fit);
        Ok(view.map(|view| view.into_ts()).transpose()?)
    }
}

/// The page has no command that starts a solve, so it starts any that an answer needs.
fn finder_for(advisor: Advisor, device: &Device) -> TableFinder {
    TableFinder::new(advisor, device.clone()).with_long_solves()
}
