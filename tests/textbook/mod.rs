//! A plain solver that shares no code with the real one: whole outcomes are listed, turns are cut at a
//! cap, and values are iterated until they stand still.

pub mod game;
pub mod turn;

#[derive(Clone, Debug)]
pub struct Rules {
    /// A name, a count and faces.
    pub dice: Vec<(&'static str, u8, Vec<&'static str>)>,
    pub target: i32,
    pub shotguns: u8,
    pub refill: &'static str,
    pub ending: &'static str,
    pub tie: &'static str,
    pub max_rolls: Option<u8>,
    pub bus: bool,
    /// A turn with this many brains has to stop.
    pub cap: i32,
}

pub fn die(name: &'static str, count: u8) -> (&'static str, u8, Vec<&'static str>) {
    let faces = match name {
        "green" => "brain brain brain feet feet shotgun",
        "yellow" => "brain brain feet feet shotgun shotgun",
        "red" => "brain feet feet shotgun shotgun shotgun",
        "hunk" => "double-brain feet feet shotgun shotgun double-shotgun",
        "hottie" => "brain feet feet feet shotgun shotgun",
        _ => "brain double-brain feet shotgun helmet drink",
    };
    (name, count, faces.split(' ').collect())
}

impl Rules {
    pub fn official() -> Self {
        Self {
            dice: vec![die("green", 6), die("yellow", 4), die("red", 3)],
            target: 13,
            shotguns: 3,
            refill: "when-short",
            ending: "finish-round",
            tie: "extra-round",
            max_rolls: None,
            bus: false,
            cap: 36,
        }
    }

    pub fn toml(&self) -> String {
        let Self {
            target,
            shotguns,
            refill,
            ending,
            tie,
            ..
        } = self;
        let mut text = format!(
            "target={target}\nshotguns={shotguns}\nrefill={refill:?}\nending={ending:?}\ntie={tie:?}\n"
        );
        text.extend(self.max_rolls.map(|rolls| format!("max_rolls={rolls}\n")));
        text.extend(self.bus.then_some("expansions=['school-bus']\n"));
        text.extend(self.dice.iter().map(|(name, count, faces)| {
            format!("dice.{name}={{count={count},faces={faces:?}}}\n")
        }));
        text
    }
}
