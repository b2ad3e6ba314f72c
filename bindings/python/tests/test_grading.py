"""Grades, held to strategies whose exact strength `evaluate` gives."""

import csv
import itertools
import random

import pytest

import zombie_dice as zd

SMALL = zd.Rules(target=5, dice={"green": 3, "yellow": 2, "red": 2})


def strength(strategy, rules=None):
    return zd.evaluate(strategy, "optimal", rules=rules).average


def covers(row, exact):
    return row.low <= exact <= row.high


@pytest.mark.parametrize("strategy", ["shotguns:2", "random", "cheat-sheet", "skill:8", "brains:9"])
@pytest.mark.parametrize("games", [30, 300])
def test_the_interval_holds_the_exact_strength_95_times_in_100(strategy, games):
    advisor = zd.Advisor(SMALL)
    exact = strength(strategy, advisor)
    rows = [zd.grade([strategy], games, seed=seed, rules=advisor).bots[0] for seed in range(200)]
    # Of 200 intervals of 95%, fewer than 182 hold once in about 170 runs.
    assert sum(covers(row, exact) for row in rows) >= 182
    assert sum(row.wins for row in rows) / len(rows) == pytest.approx(exact, abs=0.005)


def test_the_interval_is_far_narrower_than_that_of_counting_wins():
    row = zd.grade(["shotguns:2"], 4_000).bots[0]
    counted_wins = 2 * 1.96 * 0.5 / 4_000**0.5
    assert row.high - row.low < counted_wins / 4
    assert covers(row, strength("shotguns:2"))


@pytest.mark.parametrize("strategy", ["brains:13", "brains:9", "brains:1"])
def test_a_weak_bot_has_no_wider_an_interval_than_counting_wins_gives(strategy):
    exact = strength(strategy)
    row = zd.grade([strategy], 4_000).bots[0]
    assert exact < 0.1
    assert row.high - row.low < 2 * 1.96 * (exact * (1 - exact) / 4_000) ** 0.5
    assert row.wins == pytest.approx(exact, abs=row.high - row.low)


def test_a_bot_that_never_wins_gets_wilsons_interval():
    row = zd.grade(["never-stop"], 1_000).bots[0]
    assert (row.wins, row.low) == pytest.approx((0, 0), abs=1e-9)
    assert row.high == pytest.approx(1.96**2 / (1_000 + 1.96**2), rel=1e-3)


def test_a_bot_that_is_random_or_remembers_gets_its_true_strength():
    coin = zd.grade([lambda _: random.random() < 0.5], 3_000, rules=SMALL).bots[0]
    assert covers(coin, strength("random", SMALL))

    decisions = itertools.count()
    alternating = zd.grade([lambda p: p.brains < 2 + next(decisions) % 3], 4_000, rules=SMALL).bots[0]
    counted = zd.simulate([lambda p: p.brains < 2 + next(decisions) % 3, "optimal"], 100_000, rules=SMALL).players[0]
    assert alternating.low < counted.high
    assert counted.low < alternating.high


@pytest.mark.parametrize(
    "rules",
    [
        zd.Rules("official", tie="one-round"),
        zd.Rules(target=6, tie="first", refill="every-roll"),
        zd.Rules("team-2", target=8),
    ],
)
def test_unchanged_bots_of_zombiedice_get_the_strength_of_their_equivalents(engine, rules):
    own_roll = engine.roll.__code__
    bots = [engine.examples.MinNumShotgunsThenStopsZombie("two", 2), engine.examples.RandomCoinFlipZombie("coin")]
    two, coin = zd.grade(bots, 6_000, rules=rules).bots
    assert (two.name, coin.name) == ("two", "coin")
    # The whole width of an interval is four standard errors.
    assert two.wins == pytest.approx(strength("shotguns:2", rules), abs=two.high - two.low)
    assert coin.wins == pytest.approx(strength("random", rules), abs=coin.high - coin.low)
    assert engine.roll.__code__ is own_roll


def test_perfect_play_makes_no_mistake():
    row = zd.grade(["optimal"], 200, rules=zd.Rules(SMALL, expansions=["school-bus"])).bots[0]
    assert (row.wins, row.high, row.mistakes) == (0.5, 0.5, [])


def test_each_mistake_has_a_position_for_ask(program):
    row = zd.grade(["brains:1"], 200).bots[0]
    costs = [mistake.cost for mistake in row.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert program(f"ask {row.mistakes[0].position}").startswith("Roll.")


def test_a_bot_that_fails_gets_a_row_and_the_rest_are_graded(engine):
    def spins(_):
        while True:
            pass

    class Deaf:
        def turn(self, gameState):
            while True:
                engine.roll()

    bots = {"raises": lambda _: 1 / 0, "spins": spins, "deaf": Deaf(), "odd": lambda _: "fly", "sound": "brains:3"}
    grades = zd.grade(bots, 50, turn_seconds=1)
    raises, spins, deaf, odd, sound = grades.bots
    assert "ZeroDivisionError" in raises.problem
    assert "never ended its turn" in spins.problem
    assert "never ended its turn" in deaf.problem
    assert "fly" in odd.problem
    assert sound == zd.grade({"sound": "brains:3"}, 50).bots[0]
    assert "ZeroDivisionError" in str(grades)

    frame = grades.to_pandas()
    assert list(frame.name) == list(bots)
    assert list(frame.wins.isna()) == list(frame.low.isna()) == [True, True, True, True, False]


def test_the_same_seed_gives_the_same_table():
    bots = {"coin": lambda _: random.random() < 0.7, "named": "random"}
    assert zd.grade(bots, 100, seed=3) == zd.grade(bots, 100, seed=3)
    assert zd.grade(bots, 100, seed=3).bots != zd.grade(bots, 100, seed=4).bots


def test_without_rules_a_bot_of_zombiedice_plays_under_that_packages_own(engine):
    bots = {"two": engine.examples.MinNumShotgunsThenStopsZombie("two", 2), "ours": "shotguns:2"}
    package_rules = zd.Rules("official", tie="one-round")
    grades = zd.grade(bots, 300)
    two, ours = grades.bots
    assert (two.rules, ours.rules, ours.note) == (str(package_rules), "common", None)
    assert two.wins == zd.grade(bots, 300, rules=package_rules).bots[0].wins
    assert "under the rules of `zombiedice`: official" in str(grades).splitlines()[1]

    told = zd.grade(bots, 10, rules="common").bots[0]
    assert (told.rules, told.note) == ("common", None)


def test_a_spreadsheet_gets_names_as_text():
    names = ["=1+1", "+1", "-1", "@A1", "\t=1", 'Zoë; "=1", Ann']
    grades = zd.grade({**dict.fromkeys(names, "brains:2"), "broken": lambda _: 1 / 0}, 10)
    grades.to_csv("grades.csv")
    with open("grades.csv", encoding="utf-8", newline="") as file:
        *rows, broken = csv.DictReader(file)
    assert [row["name"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@A1", "'\t=1", 'Zoë; "=1", Ann']
    assert float(rows[0]["wins"]) == grades.bots[0].wins
    assert grades.bots[0].mistakes[0].position in rows[0]["mistakes"]
    assert (broken["wins"], broken["problem"]) == ("", grades.bots[-1].problem)


def test_progress_rises_to_the_end():
    shares = []
    zd.grade(["random", "brains:2"], 3_000, progress=lambda work, share: work == "grading" and shares.append(share))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.parametrize("arguments", [{"games": 1}, {"turn_seconds": 0}, {"load_seconds": -1}])
def test_a_wrong_argument_is_named(arguments):
    with pytest.raises(zd.Error, match=next(iter(arguments))):
        zd.grade(["random"], **arguments)
