//! Advice in words.

use zombie_dice::{Action, Advice, Blend, Explanation, Position};

use crate::words::{capitalized, list, percent, plural, points};

pub fn verb(action: Action) -> &'static str {
    if action == Action::Bus { "take the bus" } else { action.name() }
}

pub fn headline(advice: &Advice) -> String {
    format!("{}.", capitalized(verb(advice.best())))
}

/// A line for each action, the best first.
pub fn actions(advice: &Advice) -> String {
    let line = |(action, win): (Action, f64)| {
        let loss = advice.loss(action).filter(|&loss| loss > 0.0 && loss < 5e-5);
        let near_certain = loss.map(|loss| format!(" ({} to lose)", percent(loss))).unwrap_or_default();
        let win = if loss.is_some() { percent(0.99999) } else { percent(win) };
        let bust = advice
            .bust(action)
            .map(|bust| format!(", {} to bust on this roll", percent(bust)))
            .unwrap_or_default();
        format!("  {action:<4} {win:>7} to win{near_certain}{bust}\n")
    };
    advice.ranked().into_iter().map(line).collect()
}

/// Whether the colours matter.
pub fn colours(blend: &Blend) -> String {
    let weighting = "Each is weighted by how often the dice fall so for a player who keeps rolling.";
    if blend.dissenting == 0 {
        return format!(
            "The colours do not matter: all {} positions that fit agree.\n{weighting}",
            blend.positions
        );
    }
    let change = match (&blend.swing, &blend.exception) {
        (Some(swing), _) => {
            let count = match (*swing.counts.start(), *swing.counts.end()) {
                (0, 0) => "no".to_owned(),
                (0, most) => format!("at most {most}"),
                (least, _) => format!("{least} or more"),
            };
            format!("With {count} {} among the {}, {} instead.", swing.die, swing.place, verb(swing.action))
        }
        (_, Some(position)) => format!("No one colour changes it. The likeliest exception is {position}"),
        _ => String::new(),
    };
    format!(
        "That is best on average, and in {} of the {} positions that fit, by weight.\n{weighting}\n{change}",
        percent(blend.agreement),
        blend.positions
    )
}

pub fn explanation(position: &Position, advice: &Advice, explanation: &Explanation) -> String {
    let mut lines = Vec::new();
    let (baseline, against) =
        advice.win(Action::Stop).map_or((explanation.after_bust, "scoring nothing"), |win| (win, "stopping"));
    for roll in &explanation.rolls {
        lines.push(format!(
            "If you {}:{:>width$}   then to win",
            verb(roll.action),
            "chance",
            width = 32 - verb(roll.action).len()
        ));
        for outcome in &roll.outcomes {
            let blasts =
                outcome.blasts.map_or("the turn ends".to_owned(), |blasts| plural(blasts, "shotgun"));
            lines.push(format!(
                "  {:<30} {:>7}   {:>7}",
                format!("{}, {blasts}", plural(outcome.brains, "brain")),
                percent(outcome.chance),
                percent(outcome.win)
            ));
        }
        if roll.bust > 0.0 {
            lines.push(format!(
                "  {:<30} {:>7}   {:>7}",
                "bust",
                percent(roll.bust),
                percent(explanation.after_bust)
            ));
        }
        let (cost, gain) = (points(explanation.after_bust - baseline), points(roll.if_survived - baseline));
        lines.push(format!(
            "Against {against}, a bust is {cost} points, and anything else {gain} on average.\n"
        ));
    }
    match &explanation.by_total[..] {
        [] => {}
        [(_, only)] => lines.push(format!(
            "With these dice the advice does not turn: {} with {} or any total near it.\n",
            verb(*only),
            plural(position.brains(), "brain")
        )),
        turns => {
            let steps = turns
                .iter()
                .map(|&(from, action)| format!("{} from {}", verb(action), plural(from, "brain")));
            lines.push(format!("With these dice: {}.\n", list(steps)));
        }
    }
    lines.join("\n")
}
