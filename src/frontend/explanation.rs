//! Why the advice is what it is, in words.

use super::wording::{list, percent, plural, points, verb};
use crate::advisor::{Advice, Explanation};
use crate::game::Position;
use crate::turn::Action;

/// A table of what each way of rolling can bring, and the totals at which the advice turns.
pub(super) fn explanation(position: &Position, advice: &Advice, why: &Explanation) -> String {
    let mut lines = Vec::new();
    let (baseline, against) =
        advice.win(Action::Stop).map_or((why.after_bust, "scoring nothing"), |win| (win, "stopping"));
    let row = |what: &str, chance, win| format!("  {what:<30} {:>7}   {:>7}", percent(chance), percent(win));
    for roll in &why.rolls {
        lines.push(format!("{:<34}chance   then to win", format!("If you {}:", verb(roll.action))));
        for outcome in &roll.outcomes {
            let blasts =
                outcome.blasts.map_or("the turn ends".to_owned(), |blasts| plural(blasts, "shotgun"));
            let dice = format!("{}, {blasts}", plural(outcome.brains, "brain"));
            lines.push(row(&dice, outcome.chance, outcome.win));
        }
        lines.extend((roll.bust > 0.0).then(|| row("bust", roll.bust, why.after_bust)));
        let (cost, gain) = (points(why.after_bust - baseline), points(roll.if_survived - baseline));
        lines.push(format!(
            "Against {against}, a bust is {cost} points, and anything else {gain} on average.\n"
        ));
    }
    let step = |&(from, action): &(u32, Action)| format!("{} from {}", verb(action), plural(from, "brain"));
    match why.by_total[..] {
        [] => {}
        [(_, only)] => {
            let now = format!("{} with {}", verb(only), plural(position.brains(), "brain"));
            lines.push(format!("With these dice the advice does not turn: {now} or any total near it.\n"));
        }
        _ => lines.push(format!("With these dice: {}.\n", list(why.by_total.iter().map(step)))),
    }
    lines.join("\n")
}
