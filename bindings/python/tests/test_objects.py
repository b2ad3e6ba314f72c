"""Objects behave as Python's own do, and bad input gets an exception that names its cause."""

import copy
import doctest
import errno
import importlib
import pickle
import pkgutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
from conftest import CHECKOUT
from IPython.core.formatters import DisplayFormatter

import zombie_dice as zd

TEXT = "5,7 brains=ggy shotguns=r feet=g"


def played_game():
    game = zd.Game(["Ann", "Bob"], bots={"Ann": "easy", "Bob": "hard"}, seed=1)
    game.advance()
    return game


MAKERS = {
    "Rules": lambda: zd.Rules("official", dice={"green": 5, "odd": {"count": 2, "faces": ["brain", "shotgun"] * 3}}),
    "Position": lambda: zd.Position("5,7 turn=2 first=2 brains=ggy", "official"),
    "Advisor": lambda: zd.Advisor(zd.solve(zd.Rules(target=3)), progress=False),
    "Advice": lambda: zd.Advisor().advise(TEXT, explain=True),
    "Table": lambda: zd.Advisor().table(),
    "Strategy": lambda: zd.Strategy("hard"),
    "Duel": lambda: zd.evaluate("random", "brains:2"),
    "Simulation": lambda: zd.simulate(["random", "brains:2"], 10),
    "Rows": lambda: zd.Advisor().policy([5, 7], max_brains=1),
    "Chart": lambda: zd.Advisor().heatmap_chart(),
    "Grades": lambda: zd.grade(["random"], 10),
    "Card": zd.cheat_sheet,
    "Game": played_game,
    "Review": lambda: played_game().review(),
    "Standings": lambda: zd.standings([played_game()]),
}


@pytest.mark.parametrize("name", MAKERS)
def test_equality_pickling_and_repr(name):
    made = MAKERS[name]()
    assert made == MAKERS[name]() == pickle.loads(pickle.dumps(made)) == copy.deepcopy(made)
    assert made != zd.Rules(target=2)
    assert repr(made).lstrip("<").startswith(name)


def test_unlike_things_are_unequal():
    assert len({zd.Position(TEXT), zd.Position(TEXT), zd.Position(TEXT, zd.Rules(target=14))}) == 2
    assert zd.Advisor().advise(TEXT) != zd.Advisor().advise("5,8 brains=ggy shotguns=r feet=g")
    assert zd.simulate("random", 10, players=2).rows != zd.simulate("random", 10, players=2, seed=1).rows


def test_a_position_has_its_facts():
    position = zd.Position(scores=numpy.array([5, 7]), turn=numpy.int8(2), brains="ggy", shotguns={"red": 1}, feet="g")
    assert (position.score, position.rival, position.lead, position.mover, position.turn) == (7, 5, 5, 1, 2)
    assert (position.brains, position.shotguns, position.feet, position.lives, position.rolls) == (3, 1, 1, 2, None)
    assert position.cup == {"green": 3, "yellow": 3, "red": 2}
    assert eval(repr(position), vars(zd)) == position == zd.Position(position.to_dict())


def test_an_explanation_gives_its_reason_in_a_sentence():
    advice = zd.Advisor().advise(scores=[14, 9], turn=2, brains="gg", shotguns="rr", explain=True)
    sentence = "Roll, because stopping loses: you need 5 brains to catch up with 14, and you have 2."
    assert advice.explain.reason == advice.to_dict()["explain"]["reason"] == sentence
    assert sentence in str(advice)
    assert sentence in advice._repr_html_()


def test_things_draw_themselves():
    def drawn(thing, kind):
        return ElementTree.fromstring(DisplayFormatter().format(thing)[0][kind])

    dice = [title.text for title in drawn(zd.Position(TEXT), "image/svg+xml").findall(".//{*}title")]
    assert (dice[:5], len(dice)) == (["green", "green", "yellow", "red", "green"], 13)
    assert "54.38% to win" in "".join(drawn(zd.Advisor().advise(TEXT), "text/html").itertext())
    assert "Chance of winning" in "".join(drawn(zd.Advisor().heatmap_chart(), "image/svg+xml").itertext())


def test_counts_get_a_yes_or_no_only_where_it_is_exact():
    assert zd.Advisor().should_roll(scores=[0, 0], brains=2, shotguns=0)
    with pytest.raises(zd.NotExactError, match="colours"):
        zd.Advisor().should_roll(scores=[5, 7], brains=1, shotguns=2)


def holds_itself():
    position = {}
    position["position"] = position
    return position


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: zd.Rules("oficial"), zd.RulesError, "the nearest is `official`"),
        (lambda: zd.Advisor(targt=15), zd.RulesError, "the nearest is `target`"),
        (lambda: zd.Rules(target=-1), zd.RulesError, "`target` must be"),
        (lambda: zd.Rules(target=10**30), zd.RulesError, "too large"),
        (lambda: zd.Rules(dice=holds_itself()), zd.RulesError, "nested too deeply"),
        (lambda: zd.Position(holds_itself()), zd.PositionError, "nested too deeply"),
        (lambda: zd.Position(scores={5, 7}), zd.PositionError, "found a `set`"),
        (lambda: zd.Position(scores=[5, -7]), zd.PositionError, "-7"),
        (lambda: zd.Position(scores=[5, 7], brians="ggy"), zd.PositionError, "the nearest is `brains`"),
        (lambda: zd.Position(scores=[5, 7], brains=3), zd.PositionError, "colour of every die"),
        (lambda: zd.Position(TEXT, turn=2), zd.PositionError, "not both"),
        (lambda: zd.Position("5,7 brains=\ud800"), zd.PositionError, "cannot read"),
        (lambda: zd.Advisor().advise(), zd.PositionError, "`scores` must be given"),
        (lambda: zd.Advisor("official").advise(zd.Position(TEXT)), zd.PositionError, "under the rules `common`"),
        (lambda: zd.Advisor().should_roll("0,0,0,0,0,0,0,0 brains=ggy"), zd.NotExactError, "players=8"),
        (lambda: zd.Advisor().table(9), zd.TooLargeError, "9 players"),
        (lambda: zd.Advisor(target=1000).policy([0, 999]), zd.TooLargeError, r"zombie_dice.solve\("),
        (lambda: zd.Advisor().policy(players=4, max_brains=1000), zd.TooLargeError, "choose fewer"),
        (lambda: zd.Advisor("official", tables=zd.Advisor().table()), zd.TableError, "other rules"),
        (lambda: zd.Table.from_bytes(b"junk"), zd.TableError, "not a Zombie Dice table"),
        (lambda: zd.solve(players=1), zd.Error, "`players` must be a whole number from 2 to 99"),
        (lambda: zd.solve(players=99), zd.TooLargeError, "would take"),
        (lambda: zd.evaluate("optimum"), zd.StrategyError, "the nearest is `optimal`"),
        (lambda: zd.evaluate("never-stop", "never-stop"), zd.StrategyError, "never finish"),
        (lambda: zd.simulate([], players=2), zd.StrategyError, "name a strategy"),
        (lambda: zd.simulate("optimal", players=9), zd.TooLargeError, "`estimate` can"),
        (lambda: zd.simulate(["random"] * 2, -1), zd.Error, "`games` must be"),
        (lambda: zd.simulate(["random"] * 2, 10**15), zd.TooLargeError, "keep_games=False"),
        (lambda: zd.simulate(["random"] * 2, 1).turn_rows, zd.Error, "keep_turns=True"),
        (lambda: zd.Game(10**12), zd.Error, "from 2 to 99"),
        (lambda: zd.Game(["Ann", "ann"]), zd.RecordError, "given twice"),
        (lambda: zd.Game(["Ann", "Bob"], bots={"Cy": "easy"}), zd.RecordError, "'Cy'"),
        (lambda: zd.Game.from_text("hello"), zd.RecordError, "not a game record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(call, kind, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        call()
    assert type(pickle.loads(pickle.dumps(caught.value))) is kind


@pytest.mark.parametrize("read", [zd.Rules, zd.Table.load, zd.Game.load, zd.evaluate, zd.Advisor().table().save])
def test_a_missing_file_or_folder(read):
    with pytest.raises(FileNotFoundError) as caught:
        read(Path("nowhere/file.toml"))
    assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, "nowhere/file.toml")


@pytest.mark.parametrize("read", [zd.Rules, zd.Table.load, zd.Game.load, zd.evaluate])
def test_a_wrong_file_is_named(read):
    Path("wrong.toml").write_text("what = ")
    with pytest.raises(zd.Error, match=r"wrong\.toml"):
        read(Path("wrong.toml"))


def test_importing_leaves_the_large_packages_until_they_are_needed():
    code = "import sys, zombie_dice; print({'numpy', 'pandas', 'tqdm', 'zombiedice', 'gymnasium'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_examples_in_docstrings():
    modules = [
        zd,
        *(importlib.import_module(f"zombie_dice.{found.name}") for found in pkgutil.iter_modules(zd.__path__)),
    ]
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    for thing in [*modules, zd.Rules, zd.Position]:
        for test in finder.find(thing, globs=dict(vars(zd))):
            runner.run(test)
    assert (runner.failures, runner.tries >= 10) == (0, True)


@pytest.mark.parametrize("page", ["docs/python.md", "docs/teaching.md", "README.md", "bindings/python/README.md"])
def test_the_examples_in_the_manual(page, engine):
    text = (CHECKOUT / page).read_text(encoding="utf-8").replace("```\n", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert (failed, attempted > 1) == (0, True)
