//! Each rule of a roll and of the game, with scripted dice.

use zombie_dice::game::{PlayError, Roll, ScriptedDice};
use zombie_dice::{Action, Game};

use crate::{refused, rules};

const HEROES: &str = "expansions = ['heroes']";
const FEATURE: &str = "expansions = ['double-feature']";
const BUS: &str = "expansions = ['school-bus']";
const FOUR_DICE: &str = "dice = { green = 3, red = 1 }\n";
const SMALL_HORDE: &str =
    "expansions = ['school-bus']\ndice = { green = 2, hunk = 1, hottie = 1, santa = 1 }\n";

/// Plays moves that are parted by semicolons.
fn play(toml: &str, players: usize, moves: &str) -> Result<Game, PlayError> {
    let mut game = Game::new(&rules(toml), players).unwrap();
    for text in moves.split(';').map(str::trim) {
        game.apply(&if text == "stop" {
            zombie_dice::game::Move::Stop
        } else {
            zombie_dice::game::Move::Roll(Roll::parse(game.rules(), text)?)
        })?;
    }
    Ok(game)
}

#[track_caller]
fn leads_to(toml: &str, moves: &str, position: &str) {
    assert_eq!(
        play(toml, 2, moves)
            .unwrap()
            .position()
            .unwrap()
            .to_string(),
        position
    );
}

#[test]
fn a_turn() {
    leads_to("", "gb yf rs", "0,0 turn=1 brains=g shotguns=r feet=y");
    leads_to("", "gb yf rs; yb gb gs; stop", "3,0 turn=2");
    leads_to("", "gb ys rs; gb gb gs", "0,0 turn=2");
    leads_to("", "gf gf gf; stop", "0,0 turn=2");
    leads_to("shotguns = 4", "gs ys rs", "0,0 turn=1 shotguns=gyr");
    refused(play("", 2, "stop"), "the first roll is forced");
    refused(play("", 2, "gb yf rs; gb gb gb"), "the dice in hand (y)");
    refused(play("", 2, "rb rb rb; rb gb gb"), "cannot be drawn");
    refused(play("", 2, "gb gb"), "it takes 3 dice, not 2");
    refused(play("", 2, "gb gb g2b"), "no double-brain face");
    refused(
        play("max_rolls = 1", 2, "gb gb gb; gb gb gb"),
        "all its rolls",
    );
    refused(
        play("", 2, "gb gb gb").unwrap().throw(Action::Stop),
        "no way of rolling",
    );
    assert_eq!(
        Game::new(&rules(""), 2)
            .unwrap()
            .play(Action::Roll, &mut ScriptedDice::default()),
        Err(PlayError::OutOfRolls)
    );
}

#[test]
fn each_refill() {
    let with = |refill: &str| format!("{FOUR_DICE}refill = '{refill}'");
    leads_to(
        &with("when-short"),
        "gb gb gb; gb gb gb",
        "0,0 turn=1 brains=ggg total=6",
    );
    leads_to(
        &with("when-short"),
        "gb gf gf; gf gf rb",
        "0,0 turn=1 brains=gr feet=gg",
    );
    refused(
        play(&with("when-short"), 2, "gb gf gf; gf gf gb"),
        "cannot be drawn",
    );
    leads_to(
        &with("below-hand"),
        "gb gf gf; gf gf gb",
        "0,0 turn=1 brains=g feet=gg total=2",
    );
    refused(
        play(&with("draw-first"), 2, "gb gb gb; gb gb gb"),
        "the dice in hand (r)",
    );
    leads_to(
        &with("draw-first"),
        "gb gb gb; gb gb rf",
        "0,0 turn=1 brains=gg feet=r total=5",
    );
    leads_to(&with("never"), "gb gb gb; rb", "0,0 turn=1 brains=gggr");
    refused(play(&with("never"), 2, "gb gb gb; rb; gb"), "too few dice");
    refused(
        play(&with("end-turn"), 2, "gb gb gf; gb rb"),
        "too few dice",
    );
    refused(
        play(&with("when-short"), 2, "gb gs gs; gb rb"),
        "too few dice",
    );
}

#[test]
fn each_ending_and_tie() {
    let three = "gb gb gb; stop";
    let two = "gb gb gf; stop";
    let none = "rs rs rs";
    let winners = |toml: &str, turns: &[&str]| {
        play(&format!("target = 3\n{toml}"), 3, &turns.join(";"))
            .unwrap()
            .winners()
            .map(<[usize]>::to_vec)
    };
    assert_eq!(
        winners("ending = 'immediate'", &[none, three]),
        Some(vec![1])
    );
    assert_eq!(
        winners("preset = 'official'", &[two, three, none]),
        Some(vec![1])
    );
    assert_eq!(winners("", &[two, three, none]), None);
    assert_eq!(winners("", &[two, three, none, two]), Some(vec![0]));
    // In a roll-off nobody busts, and a tie rolls again.
    assert_eq!(
        winners(
            "",
            &[
                three, none, three, "rs rs rs", "gf gf gf", "gb rs rs", "gb gb rs"
            ]
        ),
        Some(vec![2])
    );
    // The tiebreak is in the order of the last turns: here seat 2, then seat 0.
    assert_eq!(
        winners(
            "tie = 'extra-round'",
            &[none, none, three, three, none, two, none]
        ),
        Some(vec![2])
    );
    assert_eq!(
        winners(
            "tie = 'extra-round'",
            &[three, three, three, two, none, two, none, two]
        ),
        Some(vec![2])
    );
    assert_eq!(
        winners("tie = 'one-round'", &[three, three, three, two, none, two]),
        Some(vec![0, 2])
    );
    assert_eq!(
        play(
            "target = 3\nending = 'immediate'",
            2,
            "gb gb gb; stop; gb gb gb"
        )
        .err(),
        Some(PlayError::Over)
    );
    refused(
        play(
            &format!("target = 3\n{BUS}"),
            2,
            &format!("{three}; {three}; bus:brain gb gb"),
        ),
        "not legal",
    );
}

#[test]
fn under_every_roll_only_the_counts_are_kept() {
    let toml = "refill = 'every-roll'";
    leads_to(
        toml,
        "rb rf rs; rb rb rb",
        "0,0 turn=1 brains=rrr total=4 blasts=1",
    );
    leads_to(toml, "rf rf rf; gb gb yf", "0,0 turn=1 brains=gg feet=y");
    leads_to(toml, "rs gb gb; rs gb gb; rs gb gb", "0,0 turn=2");
}

#[test]
fn a_rich_face_counts_in_full_in_a_turn_and_in_a_roll_off() {
    let toml = "target = 10\ndice = { green = 6, prize = { count = 3, faces = '4b 9b f s' } }";
    leads_to(toml, "p4b gb gf; stop", "5,0 turn=2");
    let tied = "p9b gb gf; stop; p9b gb gs; stop";
    for (roll_off, winner) in [("gb gb gb; p4b gs gs", 1), ("p9b p9b p9b; p9b p9b p4b", 0)] {
        let game = play(toml, 2, &format!("{tied}; {roll_off}")).unwrap();
        assert_eq!(game.winners(), Some(&[winner][..]));
    }
}

#[test]
fn dice_that_run_out_in_a_roll_off_leave_the_game_as_it_was() {
    let mut game = play("target = 3", 2, "gb gb gb; stop; gb gb gb").unwrap();
    assert_eq!(
        game.play(Action::Stop, &mut ScriptedDice::new(["gb gb gb"])),
        Err(PlayError::OutOfRolls)
    );
    assert_eq!(
        game.position().unwrap().to_string(),
        "3,0 turn=2 brains=ggg"
    );
    game.play(
        Action::Stop,
        &mut ScriptedDice::new(["gb gb gb", "gb gb gs"]),
    )
    .unwrap();
    assert_eq!(game.winners(), Some(&[0][..]));
}

#[test]
fn rescues() {
    leads_to(
        HEROES,
        "hunk:b gb gb; hottie:s gb gb",
        "0,0 turn=1 brains=gggg shotguns=hottie",
    );
    leads_to(
        HEROES,
        "hottie:b hunk:2s gb",
        "0,0 turn=1 brains=g shotguns=hunk blasts=2",
    );
    leads_to(
        HEROES,
        "hottie:s gb gb; hunk:b gb gb",
        "0,0 turn=1 brains=gggg+hunk shotguns=hottie eaten=hunk:2",
    );
    leads_to(
        FEATURE,
        "santa:b hunk:b hottie:s",
        "0,0 turn=1 shotguns=hottie",
    );
    leads_to(
        FEATURE,
        "santa:2b hunk:b hottie:s",
        "0,0 turn=1 brains=s shotguns=hottie total=2 eaten=none",
    );
    leads_to(FEATURE, "santa:s hunk:b hottie:b", "0,0 turn=1 shotguns=s");
    // A refill has returned the Hunk, so his brains are safe.
    leads_to(
        "dice = { green = 2, hunk = 1, hottie = 1 }",
        "hunk:b gb gb; hottie:s gf gf",
        "0,0 turn=1 shotguns=hottie feet=gg total=4",
    );
}

#[test]
fn santas_gifts() {
    let small = "dice = { green = 3, santa = 1 }";
    leads_to(
        FEATURE,
        "gs gs gf; santa:h gs yf",
        "0,0 turn=1 shotguns=ggg feet=y gift=helmet",
    );
    leads_to(FEATURE, "santa:h gs gs; gs gs yb", "0,0 turn=2");
    leads_to(
        FEATURE,
        "santa:d gf yf; gf yf rf",
        "0,0 turn=1 brains=gg feet=yr gift=drink",
    );
    refused(
        play(small, 2, "santa:h gb gb; santa:b gb gb"),
        "cannot be drawn",
    );
    leads_to(
        small,
        "santa:2b gb gb; santa:f gb gb",
        "0,0 turn=1 brains=gg feet=s total=6",
    );
}

#[test]
fn every_face_of_the_bus() {
    for (face, rest) in [
        ("brain", "feet=g total=2"),
        ("two-brains", "feet=g total=3"),
        ("three-brains", "feet=g total=4"),
        ("blast", "feet=g total=1 blasts=2"),
        ("brain-blast", "feet=g total=2 blasts=2"),
        ("two-brains-blast", "feet=g total=3 blasts=2"),
    ] {
        leads_to(
            BUS,
            &format!("yb gf gf; bus:{face} gf gs"),
            &format!("0,0 turn=1 brains=y shotguns=g {rest} bus=aboard"),
        );
    }
    leads_to(BUS, "yb gf gf; bus:two-blasts gf gs", "0,0 turn=2");
    leads_to(BUS, "yb gf gf; bus:stop gb gs", "2,0 turn=2");
    leads_to(BUS, "yb gf gs; bus:stop gs gs", "0,0 turn=2");
    leads_to(
        BUS,
        "yb gf gf; bus:yield gf gs",
        "0,0 turn=1 brains=y feet=gg total=1 bus=aboard",
    );
    leads_to(
        BUS,
        "yb gf gf; bus:dead-end gf gs",
        "0,0 turn=1 brains=gy shotguns=g total=2 bus=aboard",
    );
    leads_to(
        BUS,
        "yb gf gf; bus:run-over gf gb",
        "0,0 turn=1 brains=gy feet=g total=1 bus=gone",
    );
    leads_to(
        BUS,
        "ys gf gf; bus:run-over gf gf",
        "0,0 turn=1 shotguns=y feet=gg total=0 bus=gone",
    );
}

#[test]
fn boarding_and_leaving_the_bus() {
    refused(play(BUS, 2, "bus:brain gb gb"), "the first roll is forced");
    refused(
        play(BUS, 2, "gf gf gf; bus:brain gb gb"),
        "at most two feet",
    );
    refused(
        play(BUS, 2, "gb gb yf; bus:brain gb gb"),
        "the dice in hand (y)",
    );
    leads_to(
        BUS,
        "gb gb yf; bus:brain yf rf; bus:brain gb gb",
        "0,0 turn=1 brains=ggggyr total=6 bus=aboard",
    );
    leads_to(
        BUS,
        "gb gb gb; bus:brain yb yb; rf rf rb",
        "0,0 turn=1 brains=gggyyr feet=rr total=7 bus=gone",
    );
    refused(
        play(
            BUS,
            2,
            "gb gb gb; bus:brain yb yb; rf rf rb; bus:brain rb rb",
        ),
        "the bus is gone",
    );
    refused(
        play(
            &format!("{BUS}\nmax_rolls = 2"),
            2,
            "gb gb gb; bus:brain yb yb; bus:brain yb yb",
        ),
        "all its rolls",
    );
    refused(
        play(
            &format!("{FOUR_DICE}{BUS}\nrefill = 'never'"),
            2,
            "gb gb gb; bus:brain rb; bus:brain",
        ),
        "too few dice",
    );
    // The refill for this very draw returns what was just discarded.
    leads_to(
        &format!("{FOUR_DICE}{BUS}"),
        "gs gb gb; bus:yield rf gf; bus:yield rf gf",
        "0,0 turn=1 shotguns=g feet=gr total=2 bus=aboard",
    );
}

#[test]
fn the_bus_with_double_feature() {
    leads_to(
        SMALL_HORDE,
        "gb gb hunk:f; bus:dead-end hunk:f hottie:s",
        "0,0 turn=1 brains=gg shotguns=hottie total=2 bus=aboard",
    );
    leads_to(
        SMALL_HORDE,
        "gb gb hunk:b; bus:yield santa:s hottie:s",
        "0,0 turn=1 brains=gg+hunk feet=s+hottie total=4 eaten=hunk:2 bus=aboard",
    );
    leads_to(
        SMALL_HORDE,
        "santa:d hunk:b hottie:b; bus:yield gs gs",
        "0,0 turn=1 brains=gg+hunk+hottie total=5 gift=drink eaten=hunk:2+hottie:1 bus=aboard",
    );
    let discarded = "gb gb gb; bus:yield hunk:f gf; bus:yield gf gf; hottie:s gf gf";
    leads_to(
        "expansions = ['school-bus']\ndice = { green = 6, hunk = 1, hottie = 1 }",
        discarded,
        "0,0 turn=1 brains=gggg+hunk shotguns=hottie feet=gg total=3 eaten=none bus=gone",
    );
}
