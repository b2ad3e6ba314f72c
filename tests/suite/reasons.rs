//! Every claim of a reason is true, by advice about the position that the claim describes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use zombie_dice::advisor::{Explanation, Factor, Outlook, Reason, Swap, Threshold};
use zombie_dice::frontend::wording::{percent, verb};
use zombie_dice::game::{Phase, SeededDice};
use zombie_dice::progress::Work;
use zombie_dice::rules::Tie;
use zombie_dice::{Action, Advice, Advisor, Game, Position, Setup};

use crate::{SMALL, near, rules, solved};

const HOUSE_DICE: &str = "target = 8\nshotguns = 4\ntie = 'first'\n[dice]\n\
    ivory = { count = 4, faces = 'bbbffs' }\nonyx = { count = 4, faces = 'bfsss' }";
/// So safe that stopping is not best with any total near the target.
const RARE_SHOTGUNS: &str = "target = 6\n[dice]\nblue = { count = 4, faces = 'bbbbbbbbbbbs' }";

/// The positions of seeded games between players who roll on at random.
fn random_positions(advisor: &Advisor, players: usize, count: usize) -> Vec<Position> {
    let mut dice = SeededDice::new(13);
    let mut positions = Vec::new();
    while positions.len() < count {
        let mut game = Game::new(advisor.rules(), players).unwrap();
        while let Some(position) = game.position() {
            if position.phase() != Phase::Open || dice.fraction() < 0.3 {
                positions.push(position.clone());
            }
            let legal: Vec<Action> = position.actions().collect();
            let action = legal[(dice.fraction().powf(0.7) * legal.len() as f64) as usize];
            game.play(action, &mut dice).unwrap();
        }
    }
    positions
}

/// A position with its advice and its reason.
struct Case<'a> {
    advisor: &'a Advisor,
    position: &'a Position,
    advice: Advice,
    explanation: Explanation,
}

impl<'a> Case<'a> {
    fn new(advisor: &'a Advisor, position: &'a Position) -> Self {
        Self {
            advisor,
            position,
            advice: advisor.advise(position).unwrap(),
            explanation: advisor.explain(position).unwrap(),
        }
    }

    fn reason(&self) -> &Reason {
        &self.explanation.reason
    }

    fn stops(&self) -> bool {
        self.advice.best() == Action::Stop
    }

    /// The advice after a change, unless play cannot reach the changed position.
    fn advice_after(&self, change: impl FnOnce(&mut Setup)) -> Option<Advice> {
        let mut setup = self.position.to_setup();
        change(&mut setup);
        let changed = self.advisor.position_from(&setup).ok()?;
        Some(self.advisor.advise(&changed).unwrap())
    }

    fn best_at_level_scores(&self) -> Action {
        let level = self.advice_after(|setup| setup.scores.fill(self.position.own_score()));
        level.unwrap().best()
    }

    fn game_after_stopping(&self) -> Game {
        let mut game = Game::from(self.position.clone());
        game.play(Action::Stop, &mut SeededDice::new(0)).unwrap();
        game
    }

    /// The fewest brains that keep a player with one score in the game against another.
    fn need(&self, score: u32, lead: u32) -> u32 {
        lead - score + u32::from(self.position.rules().tie() == Tie::First)
    }

    fn check_own_need(&self, need: u32) -> Vec<String> {
        let lead = self.position.rival_score();
        assert_ne!(self.position.phase(), Phase::Open);
        assert_eq!(need, self.need(self.position.own_score(), lead));
        assert!(self.advice.win(Action::Stop).is_none_or(|win| win == 0.0));
        figures([need, lead])
    }

    /// Returns the figures that a sentence may quote.
    fn check_outlooks(&self, outlooks: &[Outlook]) -> Vec<String> {
        let mut quotable = Vec::new();
        for outlook in outlooks {
            assert_eq!(Some(outlook.win), self.advice.win(outlook.action));
            assert_eq!(
                outlook.bust,
                self.advice.bust(outlook.action).unwrap_or(0.0)
            );
            let rolls = self.explanation.rolls.iter();
            let outcomes = rolls
                .filter(|roll| roll.action == outlook.action)
                .flat_map(|roll| &roll.outcomes);
            let gained = outcomes.map(|outcome| outcome.chance * f64::from(outcome.brains));
            near(outlook.gain * (1.0 - outlook.bust), gained.sum(), 1e-12);
            quotable.extend([percent(outlook.win), percent(outlook.bust)]);
            quotable.push(format!("{:.1}", outlook.gain));
        }
        quotable
    }

    fn check_ranking(&self, best: Outlook, next_best: Outlook) -> Vec<String> {
        let ranked = self.advice.ranked();
        assert_eq!([best.action, next_best.action], [ranked[0].0, ranked[1].0]);
        self.check_outlooks(&[best, next_best])
    }

    fn check_swap(&self, swap: &Swap, is_of_the_hand: bool) {
        let exchange = |dice: &mut BTreeMap<String, u32>, leaving: &str, coming: &str| {
            *dice.get_mut(leaving).unwrap() -= swap.count;
            *dice.entry(coming.to_owned()).or_default() += swap.count;
        };
        let changed = self.advice_after(|setup| {
            let cup = setup.cup.as_mut().unwrap();
            if is_of_the_hand {
                exchange(&mut setup.feet, &swap.die, &swap.replacement);
                exchange(cup, &swap.replacement, &swap.die);
            } else {
                exchange(cup, &swap.die, &swap.replacement);
            }
        });
        assert_eq!(changed.unwrap().best(), swap.instead);
        assert_ne!(swap.instead == Action::Stop, self.stops());
        let sentence = self.reason().to_string();
        assert!(sentence.contains(&swap.die) && sentence.contains(&swap.replacement));
        assert!(sentence.ends_with(&format!("you would {}.", verb(swap.instead))));
    }

    /// Checks the factor's claims, and returns the figures that its sentence may quote.
    fn check_factor(&self) -> Vec<String> {
        let (position, advice) = (self.position, &self.advice);
        let (own, rival) = (position.own_score(), position.rival_score());
        let brains = position.brains();
        let legal: Vec<Action> = position.actions().collect();
        let threshold = self.reason().threshold;
        let stop_from = threshold.map(|threshold| threshold.stop_from);
        match *self.reason().factor.as_ref().unwrap() {
            Factor::FirstRoll { bust, need, .. } => {
                assert_eq!(legal, [Action::Roll]);
                assert_eq!(Some(bust), advice.bust(Action::Roll));
                need.map_or(vec![percent(bust)], |need| self.check_own_need(need))
            }
            Factor::NoRollLeft { max_rolls, .. } => {
                assert_eq!(legal, [Action::Stop]);
                assert!(max_rolls.is_none() || max_rolls == position.rolls());
                figures(max_rolls)
            }
            Factor::StoppingWins { score, .. } => {
                let game = self.game_after_stopping();
                assert_eq!(game.winners(), Some(&[position.mover()][..]));
                assert_eq!(game.scores()[position.mover()], score);
                figures([score])
            }
            Factor::StoppingLoses { need, .. } => {
                assert!(!self.stops());
                [self.check_own_need(need), figures([brains])].concat()
            }
            Factor::OutOfReach { need, .. } => {
                assert!(advice.ranked().iter().all(|&(_, win)| win == 0.0));
                self.check_own_need(need)
            }
            Factor::Bus {
                best, next_best, ..
            } => {
                assert!([best.action, next_best.action].contains(&Action::Bus));
                self.check_ranking(best, next_best)
            }
            Factor::Tie {
                score,
                stop,
                going_on,
                ..
            } => {
                assert_eq!([score; 2], [own + brains, rival]);
                assert!(0.0 < stop.win && stop.win < 1.0);
                [self.check_outlooks(&[stop, going_on]), figures([score])].concat()
            }
            Factor::NothingToLose => {
                assert_eq!(brains, 0);
                near(
                    advice.win(Action::Stop).unwrap(),
                    self.explanation.after_bust,
                    1e-6,
                );
                Vec::new()
            }
            Factor::NoRisk => {
                assert_eq!(position.bust_chance(advice.best()), Some(0.0));
                Vec::new()
            }
            Factor::Chasers {
                score,
                chasers,
                need,
                stop,
                going_on,
                ..
            } => {
                let game = self.game_after_stopping();
                let next = game.position().unwrap();
                assert_eq!([score; 2], [own + brains, next.rival_score()]);
                assert_eq!(chasers, next.replies() + 1);
                let from_the_next = next.scores().iter().cycle().skip(next.mover());
                let closest = from_the_next.take(chasers).max().unwrap();
                assert_eq!(need, self.need(*closest, score));
                let counts = figures([score, chasers as u32, need]);
                [self.check_outlooks(&[stop, going_on]), counts].concat()
            }
            Factor::Behind { gap, .. } => {
                assert_eq!((own + gap, self.stops()), (rival, false));
                assert_eq!(self.best_at_level_scores(), Action::Stop);
                figures([gap, brains].into_iter().chain(stop_from))
            }
            Factor::Ahead { gap, instead, .. } => {
                assert_eq!((rival + gap, self.stops()), (own, true));
                assert_eq!(self.best_at_level_scores(), instead);
                assert_ne!(instead, Action::Stop);
                figures([gap, brains])
            }
            Factor::Target { total, .. } => {
                assert_eq!(
                    (own + total, stop_from),
                    (position.rules().target(), Some(total))
                );
                figures([total, own + total])
            }
            Factor::Hand(ref swap) => {
                self.check_swap(swap, true);
                figures([swap.count, position.feet().count(&swap.die)])
            }
            Factor::Cup(ref swap) => {
                self.check_swap(swap, false);
                figures([
                    swap.count,
                    position.cup().count(&swap.die),
                    position.cup().len(),
                ])
            }
            Factor::Threshold { going_on, .. } => {
                let rolls = position.max_rolls().zip(position.rolls());
                let rolls_left = rolls.map(|(most, made)| most - made);
                let optional = [stop_from, threshold.unwrap().stop_to, rolls_left];
                let counts = [brains, position.blasts()]
                    .into_iter()
                    .chain(optional.into_iter().flatten());
                [self.check_outlooks(&[going_on]), figures(counts)].concat()
            }
            Factor::Chances {
                best, next_best, ..
            } => self.check_ranking(best, next_best),
            ref unknown => panic!("nothing checks {unknown:?}"),
        }
    }

    /// Checks the totals around the threshold that play can bring to these dice, and returns how many others there were.
    fn check_threshold(&self, threshold: Threshold) -> usize {
        let brains = self.position.brains();
        let from = threshold.stop_from;
        let to = threshold.stop_to.unwrap_or(u32::MAX);
        assert!(brains <= to);
        let lowest = brains.min(from.saturating_sub(1));
        let highest = threshold.stop_to.unwrap_or(brains.max(from)) + 1;
        let mut others = 0;
        for total in lowest..=highest {
            if let Some(advice) = self.advice_after(|setup| setup.brains = total) {
                let stops = advice.best() == Action::Stop;
                assert_eq!(stops, (from..=to).contains(&total), "with {total}");
                others += usize::from(total != brains);
            }
        }
        others
    }

    fn check_sentence(&self, quotable: &[String]) {
        let sentence = self.reason().to_string();
        let order = verb(self.advice.best());
        let hedged = format!("By the estimate, you should {order}");
        if sentence.starts_with(&hedged) {
            assert!(!self.advice.is_exact());
        } else {
            assert!(sentence.to_lowercase().starts_with(order));
            let is_forced = self.position.actions().count() == 1;
            assert!(
                self.advice.is_exact() || is_forced || self.advice.win(Action::Stop) == Some(1.0)
            );
        }
        assert!(sentence.ends_with('.') && !sentence.contains(". ") && !sentence.contains("point"));
        let words = sentence
            .split(' ')
            .map(|word| word.trim_end_matches([',', ':', '.']));
        for number in words.filter(|word| word.contains(char::is_numeric)) {
            assert!(
                quotable.iter().any(|figure| figure == number),
                "{number} is not in {quotable:?}"
            );
        }
    }
}

/// Names the position whose check has failed.
impl Drop for Case<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "{} | {}: {}",
                self.position.rules(),
                self.position,
                self.reason()
            );
        }
    }
}

fn figures(numbers: impl IntoIterator<Item = u32>) -> Vec<String> {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect()
}

fn kind_of(reason: &Reason) -> String {
    let factor = format!("{:?}", reason.factor.as_ref().unwrap());
    factor
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect()
}

#[test]
fn every_claim_is_true_and_every_kind_of_reason_occurs() {
    let games = [
        ("", 2, 400),
        ("", 3, 100),
        ("preset = 'official'", 4, 100),
        ("preset = 'team-3'", 2, 100),
        ("expansions = 'school-bus'", 2, 60),
        ("target = 6\nrefill = 'every-roll'", 2, 100),
        ("target = 6\nmax_rolls = 2\ntie = 'extra-round'", 3, 100),
        (HOUSE_DICE, 2, 150),
        (RARE_SHOTGUNS, 2, 30),
        (&format!("{SMALL}expansions = 'horde'"), 2, 60),
        (&format!("{SMALL}refill = 'end-turn'"), 2, 60),
    ];
    let mut kinds = BTreeSet::new();
    let mut other_totals = 0;
    for (toml, players, count) in games {
        let advisor = solved(&rules(toml), players);
        for position in random_positions(&advisor, players, count) {
            let case = Case::new(&advisor, &position);
            case.check_sentence(&case.check_factor());
            let threshold = case.reason().threshold;
            other_totals += threshold.map_or(0, |threshold| case.check_threshold(threshold));
            kinds.insert(kind_of(case.reason()));
        }
    }
    assert!(other_totals > 100, "{other_totals}");
    let all = "Ahead Behind Bus Chances Chasers Cup FirstRoll Hand NoRisk NoRollLeft NothingToLose OutOfReach \
        StoppingLoses StoppingWins Target Threshold Tie";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
}

#[test]
fn a_reason_that_rests_on_an_estimate_says_so() {
    let advisor = Advisor::default();
    let crowd = format!("2,{}9 brains=gggy shotguns=r feet=y", "4,".repeat(97));
    let mut positions = random_positions(&advisor, 6, 30);
    positions.retain(|position| position.phase() == Phase::Open);
    positions.push(advisor.position(&crowd).unwrap());
    for position in &positions {
        let case = Case::new(&advisor, position);
        assert!(!case.advice.is_exact());
        case.check_sentence(&case.check_factor());
    }
}

#[test]
fn a_reason_starts_no_solve_for_level_scores() {
    let has_solved = Arc::new(AtomicBool::new(false));
    let noted = has_solved.clone();
    let advisor = Advisor::new(rules("target = 12"))
        .with_solving_ahead(Duration::from_secs(60))
        .with_progress(move |progress| {
            noted.fetch_or(progress.work == Work::Solving, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
    let position = advisor.position("3,11 brains=ggg shotguns=r").unwrap();
    assert_eq!(advisor.advise(&position).unwrap().best(), Action::Roll);
    assert!(has_solved.swap(false, Ordering::Relaxed));
    advisor.explain(&position).unwrap();
    assert!(!has_solved.load(Ordering::Relaxed));
}

#[test]
fn an_explanation_that_was_saved_without_a_reason_still_reads() {
    let old = r#"{"after_bust":0.25,"rolls":[],"by_total":[[0,"stop"]]}"#;
    let explanation: Explanation = serde_json::from_str(old).unwrap();
    assert_eq!(explanation.by_total, [(0, Action::Stop)]);
    assert_eq!(explanation.to_string(), "");
}
