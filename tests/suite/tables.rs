use std::ops::ControlFlow;

use zombie_dice::frontend::Selection;
use zombie_dice::strategy::Builtin;
use zombie_dice::table::{SolveError, Solver, TableError};
use zombie_dice::{Advisor, Rules, Table, solve};

use crate::{SMALL, near, refused, rules};

fn tiny() -> Table {
    solve(&rules("target = 2\nmax_rolls = 2\ndice.yellow = 4"), 2).unwrap()
}

/// The file with bytes replaced and its checksum made right again.
fn forged(table: &Table, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = table.to_bytes();
    file[at..at + bytes.len()].copy_from_slice(bytes);
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Where the body starts: with the bound, then the number of chances in one byte, then the chances.
fn body(table: &Table) -> usize {
    36 + table.rules().to_toml().len()
}

#[cfg(feature = "parallel")]
#[test]
fn threads_change_nothing() {
    for (rules, players) in [
        (Rules::official(), 2),
        (rules(&format!("{SMALL}preset = 'official'")), 4),
    ] {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| solve(&rules, players).unwrap())
        };
        assert_eq!(on(1), on(3));
    }
}

/// Here no one play is best for all four at once.
fn circling() -> Table {
    solve(&rules("target = 3\nshotguns = 2\ndice.yellow = 4"), 4).unwrap()
}

#[test]
fn a_circle_is_broken_by_mixing_two_plays_that_are_equally_good() {
    let table = Table::from_bytes(&circling().to_bytes()).unwrap();
    assert!(
        table.cycles().len() == table.stored_turns()
            && table.mixed_turns() > 0
            && table.format_version() == 3
    );
    // The best that any unmixed play does here leaves over 1e-9.
    assert!(
        table.verify().unwrap().deviation <= table.error_bound() && table.error_bound() < 1e-10
    );

    let advisor = Advisor::from(table.clone());
    let mut mixed = 0;
    let optimal = Builtin::Optimal.build(&advisor, 4).unwrap();
    for (scores, mover) in table.cycles() {
        for row in advisor
            .policy(&Selection::at(scores).with_turn(mover + 1))
            .unwrap()
            .map(Result::unwrap)
        {
            assert_eq!(advisor.advise(&row.position).unwrap().best(), row.best);
            let choice = optimal.choose(&row.position).unwrap();
            for action in row
                .position
                .actions()
                .filter(|&action| action != row.best && choice.chance(action) > 0.0)
            {
                near(row.win(action).unwrap(), row.win(row.best).unwrap(), 1e-11);
                mixed += 1;
            }
        }
    }
    assert!(mixed > 0);
}

/// The file ends with the share of its last mixed turn.
#[test]
fn a_wrong_share_is_found_out() {
    let table = circling();
    let with_share = |share: f64| {
        Table::from_bytes(&forged(
            &table,
            table.to_bytes().len() - 8,
            &share.to_le_bytes(),
        ))
    };
    refused(with_share(1.5), "no share from 0 to 1");
    refused(with_share(0.0).unwrap().verify(), "out by");
}

#[test]
fn one_turn_at_a_time_agrees_with_vectors() {
    let solver = Solver::new(&Rules::official(), 2).unwrap();
    let [wide, narrow] = [true, false]
        .map(|vectors| Advisor::from(solver.clone().with_vectors(vectors).solve().unwrap()));
    for (wide, narrow) in wide
        .values(&Selection::open_play(2))
        .unwrap()
        .zip(narrow.values(&Selection::open_play(2)).unwrap())
    {
        near(wide.unwrap().chances[0], narrow.unwrap().chances[0], 1e-14);
    }
}

#[test]
fn a_solve_reports_progress_and_can_be_cancelled() {
    let solver = Solver::new(&rules(SMALL), 3).unwrap();
    let mut seen = Vec::new();
    let mut watch = |progress: zombie_dice::progress::Progress| {
        seen.push(progress.done);
        ControlFlow::Continue(())
    };
    solver.solve_with(&mut watch).unwrap();
    assert!(
        seen.is_sorted()
            && seen[0] == 0.0
            && seen[seen.len() - 2] > 0.9
            && seen.last() == Some(&1.0),
        "{seen:?}"
    );
    assert!(
        seen.iter().all(|done| (0.0..=1.0).contains(done)),
        "{seen:?}"
    );
    let halfway = solver.solve_with(|progress| {
        if progress.done < 0.5 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(halfway, Err(SolveError::Cancelled));
    assert_eq!(solver.cost().turns, 64.0);
}

#[test]
fn progress_moves_while_all_the_turns_of_two_players_are_iterated_together() {
    let mut seen = Vec::new();
    let watch = |progress: zombie_dice::progress::Progress| {
        seen.push(progress.done);
        ControlFlow::Continue(())
    };
    Solver::new(&Rules::common(), 2)
        .unwrap()
        .solve_with(watch)
        .unwrap();
    assert!(
        seen.is_sorted() && seen.windows(2).all(|pair| pair[1] - pair[0] < 0.5),
        "{seen:?}"
    );
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    let file = tiny().to_bytes();
    for length in 0..file.len() {
        assert!(
            matches!(
                Table::from_bytes(&file[..length]),
                Err(TableError::CutShort { .. })
            ),
            "{length}"
        );
    }
    for bit in 0..8 * file.len() {
        let mut flipped = file.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        // One bit turns version 3 into version 2, which has the same fields.
        let is_version_2 = flipped[8] == 2;
        let read = Table::from_bytes(&flipped)
            .ok()
            .map(|table| table.to_bytes());
        assert!(read == is_version_2.then(|| file.clone()), "{bit}");
    }
    refused(
        Table::from_bytes(&[&file[..], &[0]].concat()),
        "longer than its header says",
    );
    refused(
        Table::from_bytes(b"preset = 'official'"),
        "not a Zombie Dice table",
    );
}

#[test]
fn a_well_formed_file_with_absurd_contents_is_refused() {
    let table = tiny();
    let bound = body(&table);
    let chances = body(&table) + 9;
    let huge_length = [&[253][..], &(1_u64 << 60).to_le_bytes()].concat();
    for (at, bytes, words) in [
        (8, &4_u32.to_le_bytes()[..], "format version 4, newer"),
        (20, &99_u32.to_le_bytes(), "wrong number of chances"),
        (20, &0_u32.to_le_bytes(), "number of players"),
        (28, &u64::MAX.to_le_bytes(), "cut short"),
        (36, b"x", "its rules are wrong"),
        (bound, &f64::NAN.to_le_bytes(), "error bound"),
        (bound + 8, &huge_length, "cannot be decoded"),
        (chances, &f64::NAN.to_le_bytes(), "not from 0 to 1"),
        (chances, &1.5_f64.to_le_bytes(), "not from 0 to 1"),
        (chances, &0.01_f64.to_le_bytes(), "do not sum to 1"),
    ] {
        refused(Table::from_bytes(&forged(&table, at, bytes)), words);
    }
}

#[test]
fn verify_catches_what_a_checksum_cannot() {
    let table = tiny();
    let chances = body(&tiny()) + 9;
    let shifted = [
        table.start_chances()[0] + 1e-8,
        table.start_chances()[1] - 1e-8,
    ]
    .map(f64::to_le_bytes);
    refused(
        Table::from_bytes(&forged(&table, chances, shifted.as_flattened()))
            .unwrap()
            .verify(),
        "a chance at `0,0 turn=1` is out by",
    );

    // After the chances come no cycles, the pool's length, its two standard runs, and the first real one.
    let decisions = chances + 8 * 8 + 2 + 32;
    let flipped = [!table.to_bytes()[decisions]];
    refused(
        Table::from_bytes(&forged(&table, decisions, &flipped))
            .unwrap()
            .verify(),
        "is not the best",
    );
}

#[test]
fn no_forged_byte_makes_a_question_panic() {
    let table = tiny();
    for at in body(&table)..table.to_bytes().len() {
        for byte in [0, 1, 0x3f, 0xff] {
            let Ok(forgery) = Table::from_bytes(&forged(&table, at, &[byte])) else {
                continue;
            };
            let advisor = Advisor::from(forgery);
            for text in [
                "0,1 brains=y feet=yy rolls=1",
                "0,0 brains=yyy rolls=2",
                "3,1 turn=2",
            ] {
                let position = advisor.position(text).unwrap();
                assert!(position.allows(advisor.advise(&position).unwrap().best()));
            }
        }
    }
}

#[cfg(feature = "fs")]
#[test]
fn saving_replaces_a_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let table = tiny();
    let path = folder.path().join("é b.zdt");
    std::fs::write(&path, "old").unwrap();
    std::thread::scope(|scope| {
        table.save(&path).unwrap();
        (0..2).for_each(|_| drop(scope.spawn(|| (0..50).for_each(|_| table.save(&path).unwrap()))));
        (0..200).for_each(|_| assert_eq!(Table::load(&path).unwrap(), table));
    });
    refused(
        table.save(folder.path().join("no such folder/table.zdt")),
        "cannot write",
    );
    refused(
        Table::load(folder.path().join("missing.zdt")),
        "cannot read",
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
