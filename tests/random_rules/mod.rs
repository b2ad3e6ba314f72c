//! Rules from a seed, far from the published ones: many faces, rare shotguns, and up to 12 of them to bust.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A rules file with a target up to `highest_target`, and a number of players. Some allow no game.
pub fn random_game(seed: u64, highest_target: u32) -> (String, usize) {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| choices[random.random_range(0..choices.len())];
    let mut toml = format!(
        "refill = '{}'\nending = '{}'\ntie = '{}'\nshotguns = {}\n{}\n{}\n",
        pick(&[
            "when-short",
            "when-short",
            "below-hand",
            "draw-first",
            "never",
            "end-turn"
        ]),
        pick(&["last-turn", "finish-round", "immediate"]),
        pick(&["roll-off", "extra-round", "one-round"]),
        pick(&["1", "2", "2", "3", "3", "3", "4", "5", "6", "8", "12"]),
        pick(&[
            "",
            "",
            "",
            "",
            "",
            "max_rolls = 1",
            "max_rolls = 3",
            "max_rolls = 6"
        ]),
        pick(&["", "", "", "", "", "", "expansions = ['school-bus']"]),
    );
    let published = pick(&[
        "",
        "",
        "green = 3",
        "yellow = 4",
        "red = 2",
        "hunk = 1\nhottie = 1",
        "santa = 1",
    ]);
    let players = pick(&["2", "2", "2", "3", "3", "4"]).parse().unwrap();
    toml += &format!(
        "target = {}\n[dice]\n{published}\n",
        random.random_range(1..=highest_target)
    );
    for name in ["blue", "pink"]
        .into_iter()
        .take(random.random_range(1..=2))
    {
        toml += &format!(
            "{name} = {{ count = {}, faces = '{}' }}\n",
            random.random_range(2..=8),
            faces(random)
        );
    }
    (toml, players)
}

fn faces(random: &mut Pcg64Mcg) -> String {
    let count = [2, 6, 6, 12, 20, 50, 100][random.random_range(0..7)];
    let shotguns = if random.random_bool(0.3) {
        1
    } else {
        random.random_range(0..=count / 2)
    };
    let feet = random.random_range(0.0..0.6);
    let doubles = random.random_bool(0.3);
    let face = |place: usize| {
        let double = if doubles && random.random_bool(0.3) {
            "2"
        } else {
            ""
        };
        match (place < shotguns, random.random_bool(feet)) {
            (true, _) => format!("{double}s"),
            (false, true) => "f".to_owned(),
            (false, false) => format!("{double}b"),
        }
    };
    (0..count).map(face).collect::<Vec<_>>().join(" ")
}
