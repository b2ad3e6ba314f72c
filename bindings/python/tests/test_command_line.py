"""Python gives what the command line gives, and the two share their files."""

import io
import logging
from pathlib import Path

import pandas
import pytest

import zombie_dice as zd

DICE = "--brains ggy --shotguns r --feet g"


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: zd.Advisor().advise("5,7 brains=ggy shotguns=r feet=g"), f"ask --scores 5,7 {DICE}"),
        (
            lambda: zd.Advisor("official", target=15).advise(
                scores=[5, 7], turn=2, first=2, brains="ggy", shotguns="r", feet="g", explain=True
            ),
            f"ask --rules official --set target=15 --scores 5,7 --turn 2 --first 2 {DICE} --explain",
        ),
        (lambda: zd.Advisor().advise(scores=[5, 7], brains=2, shotguns=2), "ask 5,7 brains=2 shotguns=2"),
        (
            lambda: zd.Advisor(expansions=["santa"]).advise(scores=(5, 7), brains="g", shotguns="r", helmet=True),
            "ask --with santa --scores 5,7 --brains g --shotguns r --helmet",
        ),
        (lambda: zd.Advisor().most_brains(brains="ggy", shotguns="r", feet="g"), f"ask --goal brains {DICE}"),
        (lambda: zd.Advisor().fewest_turns(scores=8, brains="ggy"), "ask --goal turns --scores 8 --brains ggy"),
        (lambda: zd.evaluate("shotguns:2", quick=True), "evaluate shotguns:2 --quick"),
        (lambda: zd.evaluate("brains:3"), "evaluate brains:3"),
        (lambda: zd.evaluate("shotguns:2,brains:4", "optimal"), "evaluate shotguns:2,brains:4 optimal"),
        (lambda: zd.evaluate("random", "brains:2", "rolls:2"), "evaluate random brains:2 rolls:2"),
        (lambda: zd.simulate(["brains:3", "random"], 500, seed=4), "simulate brains:3 random --games 500 --seed 4"),
        (
            lambda: zd.simulate("short-sheet", 99, scores=[1, 2, 3], turn=2, max_turns=12),
            "simulate short-sheet --games 99 --scores 1,2,3 --turn 2 --max-turns 12",
        ),
        (lambda: zd.simulate_solo("never-stop", 999), "simulate --solo never-stop --games 999"),
        (lambda: zd.fairness(3, rules="official"), "fairness --players 3 --rules official"),
        (lambda: zd.cheat_sheet("short-sheet", players=4), "cheat-sheet --short --players 4"),
        (lambda: zd.Advisor().table(3).info(), "info --players 3"),
        (lambda: zd.Advisor().table().verify(), "verify"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_reports(same_as, call, arguments):
    same_as(call(), arguments)


def assert_same_rows(rows, csv):
    # NumPy reads every digit of a number, which not every version of pandas does.
    theirs = pandas.read_csv(io.StringIO(csv))
    texts = pandas.read_csv(io.StringIO(csv), dtype=object)
    for column in theirs.select_dtypes("float"):
        theirs[column] = texts[column].to_numpy().astype(float)
    ours = rows.to_pandas()
    assert len(theirs) > 0
    if "win_stop" in theirs:
        theirs["best"] = theirs.best.map({0: "stop", 1: "roll", 2: "bus"})
    pandas.testing.assert_frame_equal(ours, theirs, check_dtype=False, check_categorical=False, check_exact=True)


def test_rows(program):
    advisor = zd.Advisor(expansions=["school-bus"])
    assert_same_rows(advisor.values(), program("export values --with school-bus"))
    policy = program("export policy --with school-bus --scores 5,7 --turn 2 --max-brains 2")
    assert_same_rows(advisor.policy([5, 7], turn=2, max_brains=2), policy)
    played = zd.simulate(["optimal", "random"], 200, seed=1, players=3, keep_turns=True)
    arguments = "simulate optimal random --players 3 --games 200 --seed 1"
    assert_same_rows(played, program(f"{arguments} --csv -"))
    assert_same_rows(played.turn_rows, program(f"{arguments} --turns-csv -"))
    assert_same_rows(zd.simulate_solo("brains:3", 200), program("simulate --solo brains:3 --games 200 --csv -"))


def test_charts(program):
    advisor = zd.Advisor("official")
    heatmap = advisor.heatmap_chart(turn=2, others=[3])
    assert heatmap.svg == program("chart heatmap --rules official --turn 2 --others 3")
    advisor.boundary_chart(turn=1, brains="ggy", shotguns="r", feet="g").save(Path("chart.svg"))
    assert Path("chart.svg").read_text() == program(f"chart boundary --rules official --turn 1 {DICE}")
    assert zd.cheat_sheet().chart.svg == program("chart card")


def test_a_game_that_it_saved_goes_on_with_the_same_dice(program, same_as):
    program("play Ann --against easy --seed 5 --record begun.txt", typed="roll\nquit\n")
    game = zd.Game.load("begun.txt")
    while not game.over:
        game.stop()
        game.advance()
    program("play --resume begun.txt", typed="stop\n" * 200)
    assert game == zd.Game.load("begun.txt")

    game.save("game.txt")
    review = zd.review(Path("game.txt"), every_decision=True)
    same_as(review, "review game.txt --all")
    assert_same_rows(review, program("review game.txt --csv"))
    assert review.chart.svg == program("chart game game.txt")

    standings = zd.standings([game, "begun.txt"])
    same_as(standings, "review game.txt begun.txt")
    assert standings.to_pandas()["games"].tolist() == [2, 2]
    assert zd.standings(["game.txt", Path("./game.txt")]).to_pandas()["games"].tolist() == [1, 1]


def test_each_finds_the_tables_that_the_other_cached(program, cache, caplog):
    caplog.set_level(logging.INFO)
    program("solve --set target=4")
    theirs = zd.Advisor(target=4).table()
    assert not caplog.records

    ours = zd.Advisor(target=5).table()
    assert "solving common with target = 5 for 2 players" in caplog.text
    program("solve --set target=5 --out five.zdt")
    assert {theirs, ours} == {zd.Table.load(path) for path in cache.iterdir()}
    assert ours.to_bytes() == Path("five.zdt").read_bytes()
