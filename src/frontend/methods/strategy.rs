//! What a front end needs to offer strategies by name, and to show them.

use crate::rules::{Ending, Rules};
use crate::strategy::{Builtin, Card, Line, Quantity};
use crate::turn::Action;

impl Builtin {
    /// Whether it can play only with a table.
    pub fn needs_table(self) -> bool {
        self == Self::Optimal
    }

    /// The card that it plays, if it can be written as one.
    pub fn card(self, rules: &Rules) -> Option<Card> {
        Some(match self {
            Self::Shotguns(blasts) => Card::stopping_at(Quantity::Shotguns, blasts),
            Self::Brains(brains) => Card::stopping_at(Quantity::Brains, brains),
            Self::Rolls(rolls) => Card::stopping_at(Quantity::Rolls, rolls),
            Self::NeverStop => Card::new(vec![Line::new(Vec::new(), Action::Roll)]),
            Self::CheatSheet => Card::cheat_sheet(rules),
            Self::ShortSheet => Card::short_sheet(rules),
            _ => return None,
        })
    }
}

impl Card {
    /// The same card, with the last line that it implies if it has none: otherwise, roll.
    pub(crate) fn spelt_out(&self) -> Self {
        let otherwise =
            (!self.lines().iter().any(Line::is_final)).then(|| Line::new(Vec::new(), Action::Roll));
        self.lines().iter().cloned().chain(otherwise).collect()
    }

    /// If this is a built-in card, as it is or as it is fitted to these rules, the preset that it was found for.
    pub(crate) fn preset_made_for(&self, rules: &Rules) -> Option<Rules> {
        let is_built_in_for =
            |rules: &Rules| *self == Self::cheat_sheet(rules) || *self == Self::short_sheet(rules);
        let fitted_to = [rules.clone(), Rules::common(), Rules::official()]
            .into_iter()
            .find(is_built_in_for)?;
        Some(if fitted_to.ending() == Ending::FinishRound {
            Rules::official()
        } else {
            Rules::common()
        })
    }
}
