//! Estimated stakes, for turns whose exact ones would need a table that is not to hand, or take too
//! long. Only the stakes are estimated: the turn itself is then swept exactly.

mod race;

use race::Race;

use super::engine::Engine;
use super::reach::Reach;
use super::stakes::{Stakes, others};
use super::styles::Styles;
use crate::game::{OpenTurn, Round, Turn};

impl Engine {
    /// Stakes that are good for the totals below `asked`.
    pub(crate) fn estimated_stakes(&self, turn: &Turn, asked: usize) -> Stakes {
        match turn {
            Turn::Open(turn) => self.estimate_open(turn, asked),
            Turn::Last(round) => self.estimate_last(round, asked),
        }
    }

    fn estimate_open(&self, turn: &OpenTurn, asked: usize) -> Stakes {
        let (rules, mut reach) = (self.rules(), self.reach());
        let (target, need) = (rules.target() as usize, turn.need(rules));
        let catches: Vec<f64> =
            (0..=Race::largest_lead(target)).map(|lead| catch(&mut reach, lead)).collect();
        let styles = self.styles.get_or_init(|| Styles::new(&self.sweeper));
        let result = Race::run(styles, &catches, target, rules.ending(), &turn.scores, turn.seat);

        // The race's chances need not sum to one, so the mover's odds are scaled until they do.
        let rivals = others(&result.chances, 0).max(f64::MIN_POSITIVE);
        let scale = (rivals / (1.0 - result.chances[0])).clamp(0.5, 2.0);
        let horizon =
            reach.horizon(need, &turn.last_round(rules, need).deficits, rivals.clamp(1e-6, 1.0) / 4.0, asked);
        let mut stakes = Stakes::new(self.graph(), turn.scores.len(), 0, horizon);
        for total in 0..stakes.totals() {
            let row = stakes.row_mut(total);
            let (win, loss) = if total < need {
                row.iter_mut()
                    .zip(&result.chances)
                    .for_each(|(share, chance)| *share = chance.max(f64::MIN_POSITIVE));
                // Where the race sees no hope, more brains are still better than fewer.
                let win = result.banking[total].clamp(1e-200 * (1 + total) as f64, 1.0);
                (win, 1.0 - win)
            } else {
                let chances = independent_chase(&mut reach, &turn.last_round(rules, total));
                row[..chances.len()].copy_from_slice(&chances);
                (chances[0], others(&chances, 0))
            };
            let (shares, sum) = (others(row, 0).max(f64::MIN_POSITIVE), win + scale * loss);
            row.iter_mut().for_each(|share| *share = *share / shares * scale * loss / sum);
            row[0] = win / sum;
        }
        stakes
    }

    fn estimate_last(&self, round: &Round, asked: usize) -> Stakes {
        let mut reach = self.reach();
        let horizon = reach.horizon(round.need() + 1, &round.after(round.need() + 1).deficits, 0.25, asked);
        let mut stakes = Stakes::new(self.graph(), round.players(), round.leaders.into(), horizon);
        for total in 0..stakes.totals() {
            round.spread(total, &independent_chase(&mut reach, &round.after(total)), stakes.row_mut(total));
        }
        stakes
    }
}

/// The chance of catching a lead in one turn, a tie counting half.
fn catch(reach: &mut Reach, lead: usize) -> f64 {
    f64::midpoint(reach.at_least(lead), reach.at_least(lead + 1))
}

/// A round's chances, as if each player chased the present lead alone.
fn independent_chase(reach: &mut Reach, round: &Round) -> Vec<f64> {
    let catches: Vec<f64> = round.deficits.iter().map(|&deficit| catch(reach, deficit as usize)).collect();
    let caught = catches.iter().fold(0.0, |caught, catch| caught + (1.0 - caught) * catch);
    let holds: f64 = catches.iter().map(|catch| 1.0 - catch).product();
    let all = catches.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let leaders = std::iter::repeat_n(holds / f64::from(round.leaders), round.leaders.into());
    leaders.chain(catches.iter().map(|catch| catch / all * caught)).collect()
}
