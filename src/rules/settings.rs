//! Reading rules files and single settings.

use super::document::{Item, Value};
use super::faces::read_faces;
use super::{Die, Expansion, Rules, RulesError};
use crate::limits;
use crate::sorting::Arrange;
use crate::words::{normalize, quote, recognize};

/// In the order in which they apply.
pub(crate) const KEYS: &[&str] = &[
    "preset",
    "target",
    "shotguns",
    "refill",
    "ending",
    "tie",
    "max_rolls",
    "dice",
    "expansions",
];

impl Rules {
    /// Reads the text of a rules file. Keys and keywords may be in any case, with `_` for `-`.
    ///
    /// # Errors
    /// If it is not TOML, or has an unknown key or a value out of range.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        let mut rules = Self::common();
        for (key, item) in Item::parse_file(text)?.entries(KEYS)? {
            rules = rules.apply(key, item).map_err(|fault| item.blame(fault))?;
        }
        rules.fill_cup()
    }

    /// Reads a rules file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`Rules::from_toml`].
    #[cfg(feature = "fs")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, RulesError> {
        Self::from_toml(&crate::files::read_text(path.as_ref())?)
    }

    /// Changes one key of a rules file. Words need no quotes, and `dice.NAME` changes one kind of die.
    ///
    /// `preset` replaces the target, the ending, the tie and `max_rolls`, so set it first. As in a file,
    /// `dice` is the cup before any expansion that was added by name replaces some of them.
    ///
    /// ```
    /// let rules = zombie_dice::Rules::common().with_setting("refill", "never")?.with_setting("dice.red", "5")?;
    /// assert_eq!(rules.dice()[2].count(), 5);
    /// # Ok::<(), zombie_dice::rules::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Rules::from_toml`].
    pub fn with_setting(self, key: &str, value: &str) -> Result<Self, RulesError> {
        self.with_settings(&[(key, value)])
    }

    /// Changes several keys together, each as for [`Rules::with_setting`]. As in a file, their order does
    /// not matter, and only the rules that they make in the end are checked.
    ///
    /// ```
    /// let rules = zombie_dice::Rules::common().with_settings(&[("dice.green", "95"), ("dice.yellow", "0")])?;
    /// assert_eq!(rules.to_string(), "common with a cup of 95 green + 3 red");
    /// # Ok::<(), zombie_dice::rules::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// If a key is given two different values, or as for [`Rules::from_toml`].
    pub fn with_settings(self, settings: &[(&str, &str)]) -> Result<Self, RulesError> {
        self.with_blamed_settings(settings)
            .map_err(|(_, fault)| fault)
    }

    /// As [`Rules::with_settings`], but a fault comes with the index of the setting that has it.
    pub(crate) fn with_blamed_settings(
        mut self,
        settings: &[(&str, &str)],
    ) -> Result<Self, (usize, RulesError)> {
        let mut keys = Vec::new();
        for (index, (key, _)) in settings.iter().enumerate() {
            keys.push((
                SettingKey::named(key).map_err(|fault| (index, fault))?,
                index,
            ));
        }
        keys.arrange_by(Ord::cmp);
        for [(one, earlier), (other, later)] in keys.array_windows() {
            if one == other && normalize(settings[*earlier].1) != normalize(settings[*later].1) {
                let key = quote(settings[*later].0.trim());
                return Err((*later, RulesError::Repeated(format!("the key {key}"))));
            }
        }
        for (key, index) in &keys {
            let item = Item::parse_value(settings[*index].1);
            let changed = match key {
                SettingKey::Key(place) => self.apply(KEYS[*place], &item),
                SettingKey::Die(name) => self.apply_to_die(name, &item),
            };
            self = changed.map_err(|fault| (*index, fault))?;
        }
        // The settings of the cup apply last.
        self.check_teams()
            .and_then(Self::fill_cup)
            .map_err(|fault| (keys.last().map_or(0, |(_, index)| *index), fault))
    }

    /// Changes a key, and leaves the cup to be filled and checked.
    fn apply(mut self, key: &str, item: &Item) -> Result<Self, RulesError> {
        match key {
            "preset" => {
                let preset = Self::preset(item.text(key)?)?;
                self.target = preset.target;
                self.ending = preset.ending;
                self.tie = preset.tie;
                return self.with_max_rolls(preset.max_rolls);
            }
            "max_rolls" => return self.apply_max_rolls(item),
            "target" => self.target = item.number(key, 1, limits::TARGET)?,
            "shotguns" => self.shotguns = item.number(key, 1, limits::COUNTER)?,
            "refill" => self.refill = item.keyword(key)?,
            "ending" => self.ending = item.keyword(key)?,
            "tie" => self.tie = item.keyword(key)?,
            "dice" => self.listed = read_dice(item)?,
            _ => self.expansions = read_expansions(item)?,
        }
        Ok(self)
    }

    fn apply_max_rolls(self, item: &Item) -> Result<Self, RulesError> {
        match &item.value {
            Value::Text(word) if normalize(word) == "none" => self.with_max_rolls(None),
            Value::List(list) => self.with_max_rolls_by_seat(&read_limits(list)?),
            Value::Text(list) if list.contains(',') => {
                let numbers = list.trim_matches(['[', ']', ' ']).split(',');
                let list: Vec<Item> = numbers.map(Item::parse_value).collect();
                self.with_max_rolls_by_seat(&read_limits(&list)?)
            }
            _ => self.with_max_rolls(Some(item.number("max_rolls", 1, limits::COUNTER)?)),
        }
    }

    fn apply_to_die(mut self, name: &str, item: &Item) -> Result<Self, RulesError> {
        let old = self
            .listed
            .iter()
            .position(|die| die.name() == name)
            .map(|at| self.listed.remove(at));
        self.listed.push(match (old, &item.value) {
            (Some(old), Value::Integer(_)) => {
                Die::custom(name, read_count(name, item)?, old.faces())?
            }
            _ => read_die(name, item)?,
        });
        Ok(self)
    }
}

/// What one setting changes. They sort in the order in which they apply.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SettingKey {
    /// A place in [`KEYS`].
    Key(usize),
    Die(String),
}

impl SettingKey {
    fn named(key: &str) -> Result<Self, RulesError> {
        if let Some((_, name)) = key
            .split_once('.')
            .filter(|(table, _)| normalize(table) == "dice")
        {
            return Ok(Self::Die(normalize(name)));
        }
        let key = recognize("key", key, KEYS)?;
        Ok(Self::Key(
            KEYS.iter().take_while(|known| **known != key).count(),
        ))
    }
}

fn read_dice(item: &Item) -> Result<Vec<Die>, RulesError> {
    let Value::Table(dice) = &item.value else {
        return Err(item.is_not("dice", "a table of dice"));
    };
    let dice = dice
        .iter()
        .map(|(name, die)| read_die(name, die).map_err(|fault| die.blame(fault)));
    dice.collect()
}

fn read_die(name: &str, item: &Item) -> Result<Die, RulesError> {
    if !matches!(item.value, Value::Table(_)) {
        return Die::published(name, read_count(name, item)?);
    }
    match item.entries(&["count", "faces"])?[..] {
        [("count", count)] => read_die(name, count),
        [(_, count), (_, faces)] => {
            Die::custom(name, read_count(name, count)?, &read_faces(faces)?)
        }
        _ => Err(RulesError::Die {
            name: quote(name),
            problem: "needs a `count`".into(),
            line: None,
        }),
    }
}

fn read_limits(list: &[Item]) -> Result<Vec<u32>, RulesError> {
    list.iter()
        .map(|rolls| rolls.number("max_rolls", 1, limits::COUNTER))
        .collect()
}

fn read_count(name: &str, item: &Item) -> Result<u32, RulesError> {
    item.number(&format!("dice.{}", name.escape_debug()), 0, limits::DICE)
}

fn read_expansions(item: &Item) -> Result<Vec<Expansion>, RulesError> {
    match &item.value {
        Value::List(list) => list.iter().map(|name| name.keyword("expansions")).collect(),
        Value::Text(list) => {
            let names = list
                .split([',', '[', ']'])
                .filter(|name| !name.trim().is_empty());
            names.map(|name| Ok(name.parse()?)).collect()
        }
        _ => Err(item.is_not("expansions", "a list of words")),
    }
}
