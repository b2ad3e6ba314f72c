//! Whoever joins or leaves and whatever is corrected, the right player is due a turn.

use proptest::prelude::*;
use zombie_dice::game::{Change, Move, Phase};
use zombie_dice::record::Record;
use zombie_dice::{Game, Position};

use crate::real_table::{FOUR, OFFICIAL, THREE, after, read};
use crate::{refused, seeded};

#[test]
fn a_player_who_comes_back_has_their_own_seat_and_no_second_turn() {
    let official_four = "rules: official; players: A, B, C, D";
    for (header, moves, end) in [
        (THREE, "bust; leave A; join A", "[0, 0, 0] B open"),
        (
            THREE,
            "bust; bust; bank 2; leave C; join C",
            "[0, 0, 2] A open",
        ),
        (THREE, "bust; leave B; join B", "[0, 0, 0] B open"),
        (THREE, "leave A; join A", "[0, 0, 0] A open"),
        (
            FOUR,
            "leave B; leave C; bust; join C; join B",
            "[0, 0, 0, 0] B open",
        ),
        (
            FOUR,
            "bust; leave A; bust; join A after B",
            "[0, 0, 0, 0] C open",
        ),
        // A turn that is left in its middle counts as played.
        (THREE, "gb gs ys; leave A; join A", "[0, 0, 0] B open"),
        (
            THREE,
            "bank 13; gb gs ys; leave B; join B; bust",
            "[13, 0, 0] won by A",
        ),
        (
            official_four,
            "bust; leave A; bank 13; join A after D; bust; bust",
            "[0, 13, 0, 0] won by B",
        ),
        (
            official_four,
            "bust; leave A; bank 13; join A after B; bust; bust",
            "[0, 13, 0, 0] won by B",
        ),
        // The round still starts at the seat of one who has left.
        (
            OFFICIAL,
            "bust; leave A; bust; bust; join A; bank 13",
            "[13, 0, 0] B last-turn",
        ),
    ] {
        assert_eq!(after(header, moves), end, "{moves}");
    }
}

#[test]
fn a_leader_comes_back_with_the_lead() {
    assert_eq!(
        after(THREE, "bank 14; leave A; join A"),
        "[14, 0, 0] B last-turn"
    );
    assert_eq!(
        after(THREE, "bank 14; bust; leave A; join A; bust"),
        "[14, 0, 0] won by A"
    );
    assert_eq!(
        after(OFFICIAL, "bank 14; leave A; bust; join A; bust"),
        "[14, 0, 0] won by A"
    );
    refused(
        read(THREE, "bank 14; leave A; join A with 15"),
        "the score that they left with",
    );
    refused(read(THREE, "join D with 13"), "less than the target");
}

#[test]
fn a_slip_that_is_put_right_gives_no_second_last_turn() {
    assert_eq!(
        after(THREE, "bank 13; bust; score A 3; score A 13; bust"),
        "[13, 0, 0] won by A"
    );
    // Once open play has gone on, the turn that B had was an ordinary one.
    assert_eq!(
        after(THREE, "bank 13; bust; score A 12; bust; bank 1"),
        "[13, 0, 0] B last-turn"
    );
}

#[test]
fn under_tie_first_a_corrected_score_counts_as_just_banked() {
    for rules in ["rules: common", "rules: official"] {
        let header = format!("{rules}; set: tie = first; {THREE}");
        for (moves, end) in [
            ("bank 12; bank 13; score A 13; bust", "[13, 13, 0] won by B"),
            ("bank 14; bank 13; score A 13; bust", "[13, 13, 0] won by B"),
            ("bank 13; bank 13; bust; score A 13", "[13, 13, 0] won by A"),
            ("bust; score C 13; bank 13; leave A", "[0, 13, 13] won by C"),
            (
                "bank 13; bank 13; leave A; join A; bust",
                "[13, 13, 0] won by A",
            ),
        ] {
            // Under `official`, B's turn has ended the game before A can leave.
            let moves = moves.trim_end_matches(if rules.ends_with("official") {
                "; leave A"
            } else {
                ";"
            });
            assert_eq!(after(&header, moves), end, "{rules}: {moves}");
        }
    }
}

#[test]
fn a_roll_that_is_being_entered_stays_with_its_player() {
    let text = read(THREE, "bust; bust; bust").unwrap().to_string();
    let mut pad = Record::parse(&text).unwrap();
    pad.push_during_a_roll(pad.joining("D", None, None))
        .unwrap();
    let mut pad = Record::parse(&pad.to_file_text().unwrap()).unwrap();
    let mut movers = Vec::new();
    for _ in 0..5 {
        movers.extend(pad.game().mover());
        pad.push(Move::Bust).unwrap();
    }
    assert_eq!(movers, [0, 1, 2, 3, 0]);
    while pad.moves().len() > 3 {
        pad.undo();
    }
    assert_eq!(pad.to_file_text().unwrap(), text);
}

#[test]
fn a_standing_that_cannot_be_is_refused() {
    for (standing, words) in [
        ("seats=1,2 passed=1", "line 4: "),
        ("seats=1,2,2 passed=1", "repeated or out of range"),
        ("seats=1,2,3 passed=4", "repeated or out of range"),
        ("seats=1,2,3 away=1,2 passed=1", "repeated or out of range"),
        ("seats=1,2,3 with-target=2 passed=1", "other scores"),
        ("seats=1,2,3 won=1 passed=1", "winners do not lead"),
        ("seats=0,1,2", "line 5: "),
        ("chairs=1,2,3", "no part of a standing"),
    ] {
        refused(read(THREE, &format!("bust; standing {standing}")), words);
    }
}

/// What an onlooker who knows the rules would note: where people sit, and who has played.
#[derive(Default)]
struct Onlooker {
    /// From the seat that began the game, with those who have left.
    table: Vec<usize>,
    played_this_round: Vec<usize>,
    /// How many seats the round has gone past.
    passed: usize,
    had_last_turn: Vec<usize>,
    lost_roll_off: Vec<usize>,
}

impl Onlooker {
    fn place(&self, seat: usize) -> usize {
        self.table.iter().position(|&other| other == seat).unwrap()
    }

    fn sees_a_join(&mut self, seat: usize, after: Option<usize>) {
        if let (true, None) = (self.table.contains(&seat), after) {
            return;
        }
        if self.table.contains(&seat) {
            let place = self.place(seat);
            self.table.remove(place);
            self.passed -= usize::from(place < self.passed);
        }
        let place = after.map_or(self.table.len(), |after| self.place(after) + 1);
        self.table.insert(place, seat);
        self.passed += usize::from(place < self.passed);
    }

    /// Checks the player who begins a turn.
    fn sees_a_turn_begin(&mut self, game: &Game, phase: Phase) -> Result<(), &'static str> {
        let mover = game.mover().unwrap();
        if self.place(mover) < self.passed {
            self.played_this_round.clear();
        }
        self.passed = self.place(mover) + 1;
        if self.played_this_round.contains(&mover) {
            // This is a new round only if nobody was passed over to come to it.
            let is_waiting = |seat: &usize| {
                !game.has_left(*seat)
                    && game.scores()[*seat] < 13
                    && !self.played_this_round.contains(seat)
            };
            if phase == Phase::Open && self.table[self.passed..].iter().any(is_waiting) {
                return Err("played twice in a round");
            }
            self.played_this_round.clear();
        }
        self.played_this_round.push(mover);
        if phase == Phase::Open {
            self.had_last_turn.clear();
            self.lost_roll_off.clear();
        }
        if self.had_last_turn.contains(&mover) {
            return Err("a second last turn");
        }
        Ok(())
    }
}

const ENDINGS: [&str; 3] = ["last-turn", "finish-round", "immediate"];
const TIES: [&str; 5] = ["roll-off", "extra-round", "share", "first", "one-round"];

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn the_invariants_of_a_table_hold(
        ending in proptest::sample::select(&ENDINGS[..]),
        tie in proptest::sample::select(&TIES[..]),
        first in 0..4_usize,
        steps in proptest::collection::vec((0..14, 0..5_usize, 0..4_u32), 0..40),
    ) {
        let header = format!("set: ending = {ending}; set: tie = {tie}; {FOUR}; scores: 10, 12, 11, 12; first: {}", first + 1);
        let mut record = read(&header, "").unwrap();
        let mut onlooker = Onlooker { table: (0..4).map(|seat| (first + seat) % 4).collect(), ..Onlooker::default() };
        for (what, seat, number) in steps {
            let before = record.game().clone();
            let name = ["A", "B", "C", "D", "E"][seat];
            let step = match what {
                0 | 1 => Move::Change(Change::Score { seat, score: 11 + number }),
                2 | 3 => Move::Change(record.joining(name, None, None)),
                4 => Move::Change(record.joining(name, None, Some(number as usize))),
                5 | 6 => Move::Change(Change::Leave { seat }),
                7 => Move::parse(before.rules(), "gb gf ys").unwrap(),
                8 => Move::Bust,
                _ => Move::Bank(number % 3),
            };
            if record.push(step.clone()).is_err() {
                prop_assert_eq!(record.game(), &before);
                continue;
            }
            let game = record.game();
            prop_assert_eq!(&serde_json::from_str::<Game>(&serde_json::to_string(game).unwrap()).unwrap(), game);
            let turn = before.position().filter(|position| position.phase() != Phase::Tiebreak);
            let is_under_way = before.position().is_some_and(|position| !position.is_turn_start());
            let is_still_under_way = game.position().is_some_and(|position| !position.is_turn_start());

            match (&step, turn) {
                (Move::Change(Change::Join { after, .. }), _) => {
                    let usual = before_joining(&record, name);
                    // A newcomer's usual seat is next after the last player present.
                    let is_new = !onlooker.table.contains(&seat);
                    onlooker.sees_a_join(seat, (is_new || *after != usual).then_some(*after));
                    if what != 4 && !is_new {
                        prop_assert_eq!(game.scores(), before.scores());
                    }
                    if is_under_way {
                        let dice = |game: &Game| game.position().map(Position::brains);
                        prop_assert_eq!((game.mover(), dice(game)), (before.mover(), dice(&before)), "{}", record);
                    }
                }
                (Move::Change(_), _) => {}
                (_, Some(position)) if position.is_turn_start() => {
                    let seen = onlooker.sees_a_turn_begin(&before, position.phase());
                    prop_assert_eq!(seen, Ok(()), "{}", record);
                }
                (_, None) if before.position().is_none() => {
                    let still_in: Vec<usize> = game.winners().map_or(game.seats().collect(), Vec::from);
                    onlooker.lost_roll_off.extend(before.seats().filter(|seat| !still_in.contains(seat)));
                }
                _ => {}
            }
            let ends_a_turn = !is_still_under_way && (!matches!(step, Move::Change(_)) || (is_under_way && game.has_left(before.mover().unwrap())));
            match turn.map(Position::phase) {
                Some(Phase::LastTurn) if ends_a_turn => onlooker.had_last_turn.extend(before.mover()),
                Some(_) if ends_a_turn => onlooker.had_last_turn.clear(),
                _ => {}
            }
            if game.position().is_none() && game.mover().is_some() {
                prop_assert!(game.seats().all(|seat| !onlooker.lost_roll_off.contains(&seat)), "{}", record);
            }
        }
        prop_assert_eq!(&record.to_string().parse::<Record>().unwrap(), &record);
    }
}

/// The seat that the last move's joiner would have followed if they had not said.
fn before_joining(record: &Record, name: &str) -> usize {
    let mut earlier = record.clone();
    earlier.undo();
    let Change::Join { after, .. } = earlier.joining(name, None, None) else {
        unreachable!()
    };
    after
}

proptest! {
    #![proptest_config(seeded(1_000))]

    /// Between turns and outside a tie, a leave and a return cancel out, whoever it is and whatever the ending.
    #[test]
    fn leaving_and_returning_at_once_changes_nothing(
        ending in proptest::sample::select(&ENDINGS[..]),
        tie in proptest::sample::select(&TIES[..]),
        turns in proptest::collection::vec((0..5_u32, 0..4_usize), 1..14),
    ) {
        let header = format!("set: ending = {ending}; set: tie = {tie}; {FOUR}; scores: 6, 9, 7, 8");
        let mut plain = read(&header, "").unwrap();
        let mut changed = plain.clone();
        for (brains, seat) in turns {
            let mut returned = changed.clone();
            let comes_back = returned.push(Move::Change(Change::Leave { seat })).is_ok()
                && returned.push(Move::Change(returned.joining(["A", "B", "C", "D"][seat], None, None))).is_ok();
            if comes_back {
                changed = returned;
            }
            prop_assert_eq!(plain.push(Move::Bank(brains)).ok(), changed.push(Move::Bank(brains)).ok());
            let [plain, changed] = [&plain, &changed].map(Record::game);
            prop_assert_eq!(
                (plain.scores(), plain.mover(), plain.winners(), plain.position()),
                (changed.scores(), changed.mover(), changed.winners(), changed.position())
            );
        }
    }
}
