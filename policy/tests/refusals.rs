//! What the prober must refuse. The solver's tests hold its answers to the solver's own.

use zombie_dice_policy::{Action, Bus, COMMON, Detail, Error, Gift, OFFICIAL, Policy, Position};

fn example(scores: [u32; 2], turn: u32) -> Position {
    Position::new(scores, turn)
        .brains(3)
        .shotguns([0, 0, 1])
        .feet([1, 0, 0])
        .cup([3, 3, 2])
}

#[test]
fn a_position_that_no_play_reaches_is_refused_with_its_cause() {
    let common = Policy::new(COMMON).unwrap();
    let usual = example([5, 7], 1);
    assert_eq!(
        common.best_action(&usual.blasts(1).bus(Bus::Waiting).eaten([0; 30])),
        Ok(Action::Roll)
    );
    let mut many_kinds = [0; 30];
    many_kinds[0] = 1;
    many_kinds[29] = 1;
    for (position, error) in [
        (usual.brains(4), Error::Brains),
        (usual.cup([0, 0, 0]), Error::Brains),
        (usual.feet([4, 0, 0]), Error::Dice),
        (usual.feet([1, 0, 0, 1]), Error::UnknownKind),
        (usual.feet(many_kinds), Error::UnknownKind),
        (usual.feet([1 << 21 | 1, 0, 0]), Error::Dice),
        (usual.shotguns([1, 1, 1]), Error::Dice),
        (usual.cup([6, 3, 2]), Error::Dice),
        (usual.cup([u32::MAX; 3]), Error::Dice),
        (usual.blasts(0), Error::NotInRules(Detail::Blasts)),
        (usual.blasts(2), Error::NotInRules(Detail::Blasts)),
        (usual.gift(Gift::Helmet), Error::NotInRules(Detail::Gift)),
        (usual.bus(Bus::Aboard), Error::NotInRules(Detail::Bus)),
        (usual.rolls(2), Error::NotInRules(Detail::Rolls)),
        (usual.eaten([1]), Error::NotInRules(Detail::Eaten)),
        (example([5, 7], 0), Error::Scores),
        (example([5, 7], 3), Error::Scores),
        (example([13, 7], 1), Error::Scores),
        (example([13, 13], 1), Error::Scores),
    ] {
        assert_eq!(common.best_action(&position), Err(error), "{position:?}");
    }
    let official = Policy::new(OFFICIAL).unwrap();
    assert_eq!(
        official.best_action(&example([7, 13], 1)),
        Err(Error::Scores)
    );
}

#[test]
fn scores_and_totals_have_no_limit() {
    let policy = Policy::new(OFFICIAL).unwrap();
    assert_eq!(policy.should_roll(&example([u32::MAX, 0], 2)), Ok(true));
    assert_eq!(
        policy.should_roll(&example([u32::MAX - 1, u32::MAX - 3], 2)),
        Ok(false)
    );
    assert_eq!(
        policy.should_roll(&example([0, 12], 1).brains(u32::MAX)),
        Ok(false)
    );
}

#[test]
fn a_file_that_is_cut_short_or_changed_is_refused() {
    for place in (1..COMMON.len()).filter(|place| *place < 64 || place % 499 == 0) {
        assert_eq!(Policy::new(&COMMON[..place]).unwrap_err(), Error::Damaged);
        let mut changed = COMMON.to_vec();
        changed[place] ^= 2;
        assert!(Policy::new(&changed).is_err());
    }
    assert_eq!(
        Policy::new(&[COMMON, &[0]].concat()).unwrap_err(),
        Error::Damaged
    );
    assert_eq!(Policy::new(b"ZDTABLE\n").unwrap_err(), Error::NotAPolicy);
    assert_eq!(
        Policy::new(b"ZDPOLICY\x02\0\0\0").unwrap_err(),
        Error::NewerFormat(2)
    );
}
