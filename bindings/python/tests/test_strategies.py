"""Python functions as strategies. Each is checked against a built-in strategy or a file that says the same."""

import itertools
import random
from pathlib import Path

import numpy
import pytest

import zombie_dice as zd

SHORT_GAME = zd.Rules(target=5)


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda p: p.shotguns < 2 and p.brains < 4, "shotguns:2,brains:4"),
        (lambda p: numpy.int64(p.brains) < 3, "brains:3"),
        (lambda p: "roll" if p.lives > 1 else "stop", "shotguns:2"),
        (lambda p: 2 - p.shotguns, "shotguns:2"),
        (lambda p: 0.5, "random"),
        (lambda p: {"roll": 3, "stop": 3}, "random"),
        (lambda p: p.rolls < 3, "rolls:3"),
        (zd.Strategy("rolls:2").choose, "rolls:2"),
    ],
)
def test_a_function_is_worth_what_its_built_in_twin_is(function, name):
    assert zd.evaluate(function, "brains:2").first == pytest.approx(zd.evaluate(name, "brains:2").first, abs=1e-12)
    ours, twin = zd.evaluate(function, quick=True), zd.evaluate(name, quick=True)
    assert (ours.turns_to_target, ours.exact) == (pytest.approx(twin.turns_to_target), True)


@pytest.mark.parametrize(
    ("stops", "condition"),
    [
        (lambda p: p.lead >= 2, 'lead = ">= 2"'),
        (lambda p: p.score + p.brains >= 4, 'total = ">= 4"'),
        (lambda p: p.scores[p.mover] >= 2, 'score = ">= 2"'),
        (lambda p: p.brains >= 3 and p.rival <= 2, 'brains = ">= 3"\nrival = "<= 2"'),
        (lambda p: p.phase != "open", "last_turn = true"),
        (lambda p: p.cup["green"] <= 3, 'green_cup = "<= 3"'),
        (lambda p: p.feet_dice["red"] >= 1, 'red_feet = ">= 1"'),
    ],
)
def test_a_function_may_look_at_anything(stops, condition):
    Path("twin.toml").write_text(f'[[line]]\n{condition}\ndo = "stop"\n[[line]]\nshotguns = 1\ndo = "stop"\n')
    ours = zd.evaluate(lambda p: not (p.shotguns == 1 or stops(p)), "brains:2", rules=SHORT_GAME)
    twin = zd.evaluate(Path("twin.toml"), "brains:2", rules=SHORT_GAME)
    assert (ours.first, ours.second) == pytest.approx((twin.first, twin.second), abs=1e-12)


def test_a_function_may_look_at_both_the_scores_and_the_rolls():
    Path("twin.toml").write_text(
        '[[line]]\nlast_turn = true\nrolls = ">= 2"\ndo = "stop"\n[[line]]\nbrains = ">= 4"\ndo = "stop"\n'
    )
    ours = zd.evaluate(lambda p: p.brains < 4 and (p.phase == "open" or p.rolls < 2), "brains:2", rules=SHORT_GAME)
    twin = zd.evaluate(Path("twin.toml"), "brains:2", rules=SHORT_GAME)
    assert (ours.first, ours.second) == pytest.approx((twin.first, twin.second), abs=1e-12)


def test_a_function_may_ask_the_advisor():
    advisor = zd.Advisor(target=3)
    duel = zd.evaluate(lambda p: advisor.should_roll(p), "optimal", rules=advisor)
    assert duel.first == pytest.approx(advisor.table().chances[0], abs=1e-10)


def test_a_function_plays_the_games_of_its_twin_and_is_shown_no_others():
    shown = []

    def timid(position):
        shown.append(position)
        return position.brains < 2

    played = zd.simulate([timid, "random"], 50, seed=3, keep_turns=True)
    assert played.rows == zd.simulate(["brains:2", "random"], 50, seed=3).rows
    assert (played.players[0].strategy, played.players[0].exact) == ("timid", None)
    turns = played.turn_rows.to_pandas().query("player == 1")
    assert len(shown) == turns.rolls.sum() - turns.bust.sum()


@pytest.mark.parametrize(
    "use",
    [
        lambda strategy: zd.evaluate(strategy),
        lambda strategy: zd.evaluate("optimal", strategy),
        lambda strategy: zd.evaluate("random", "brains:2", strategy),
        lambda strategy: zd.simulate([strategy, "random"]),
        lambda strategy: zd.simulate_solo(strategy),
        lambda strategy: zd.Game(["A", "B"], bots={"A": strategy, "B": strategy}).advance(),
    ],
)
@pytest.mark.parametrize("exception", [LookupError("mine"), KeyboardInterrupt()])
def test_its_exception_comes_back_as_itself(use, exception):
    def failing(_):
        raise exception

    with pytest.raises(type(exception)) as caught:
        use(failing)
    assert caught.value is exception
    assert caught.traceback[-1].name == "failing"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "returned None"),
        ("rol", "the nearest is `roll`"),
        ("bus", "not legal"),
        (1.5, "from 0 to 1"),
        (float("nan"), "from 0 to 1"),
        ({"roll": 0}, "all zero"),
        ([True], "expected true to roll"),
    ],
)
def test_a_wrong_answer_is_named(answer, cause):
    with pytest.raises(zd.StrategyError, match=cause):
        zd.evaluate(lambda _: answer, quick=True)


def test_a_function_that_tosses_its_own_coin_is_simulated_but_never_called_exact():
    coin = random.Random(1)
    with pytest.raises(zd.StrategyError, match="return the chance of rolling"):
        zd.evaluate(lambda _: coin.random() < 0.9, "optimal")
    rate = zd.simulate([lambda _: coin.random() < 0.5, "random"], 2_000).players[0]
    assert rate.low < 0.5 < rate.high


def test_a_named_strategy_answers_for_any_number_of_players():
    assert zd.Strategy("random").choose("1,2,3 brains=ggy") == {"stop": 0.5, "roll": 0.5}
    assert zd.Strategy("best").act(zd.Position("13,0 turn=2 brains=ggy shotguns=rr")) == "roll"


def tosses_a_coin_once(looks_at_the_dice):
    coin = random.Random(1)

    def strategy(p):
        if looks_at_the_dice:
            p.to_dict()
        return coin.random() < 0.5 if (p.score, p.rival, p.brains) == (2, 3, 2) else p.brains < 3

    return strategy


def learns_from_one_position():
    visits = itertools.count()
    return lambda p: next(visits) < 20 if (p.score, p.rival, p.brains) == (2, 3, 2) else p.brains < 3


@pytest.mark.parametrize(
    ("strategy", "rules"),
    [
        (tosses_a_coin_once(False), zd.Rules()),
        (tosses_a_coin_once(True), zd.Rules(target=4, dice={"green": 2, "yellow": 2, "red": 1})),
        (learns_from_one_position(), zd.Rules()),
    ],
)
def test_a_function_that_wavers_at_one_spot_is_refused(strategy, rules):
    with pytest.raises(zd.StrategyError, match="two different answers"):
        zd.evaluate(strategy, "shotguns:2", rules=rules)


def test_a_result_for_a_function_names_its_assumption():
    for result in [
        zd.evaluate(lambda p: p.brains < 3, "shotguns:2"),
        zd.evaluate(lambda p: p.brains < 3, quick=True),
        zd.simulate_solo(lambda p: p.brains < 3, 10),
    ]:
        assert "always gives the same answer" in result.assumption
        assert result.assumption in str(result)
    assert zd.evaluate("brains:3", "shotguns:2").assumption is None


USES_OF_A_STRATEGY = [
    lambda strategy, **rules: zd.evaluate("shotguns:2", strategy, **rules),
    lambda strategy, **rules: zd.simulate([strategy, "random"], 10, **rules),
    lambda strategy, **rules: zd.simulate_solo(strategy, 10, **rules),
    lambda strategy, **rules: zd.Game(["Ann", "Bob"], bots={"Bob": strategy}, **rules),
    lambda strategy, **rules: zd.cheat_sheet(strategy, **rules),
]


@pytest.mark.parametrize("use", USES_OF_A_STRATEGY)
def test_the_rules_that_a_strategy_carries_are_used_or_refused(use):
    expected = use("brains:3", rules="official")
    assert use(zd.Strategy("brains:3", "official")) == expected
    assert use(zd.Strategy("brains:3"), rules="official") == expected
    with pytest.raises(zd.RulesError, match="under the rules `official`, not `common`"):
        use(zd.Strategy("brains:3", "official"), rules="common")


def test_the_rules_that_a_position_carries_are_used_or_refused():
    position, advisor = zd.Position("0,0 turn=1 brains=gg shotguns=rr", zd.Rules(shotguns=9)), zd.Advisor()
    assert zd.Position(position) == position
    assert zd.Strategy("cheat-sheet").act(position) == "roll"
    for use in [
        advisor.position,
        advisor.advise,
        advisor.should_roll,
        advisor.most_brains,
        zd.Strategy("brains:3", "common").act,
        lambda position: zd.Position(position, "common"),
    ]:
        with pytest.raises(zd.PositionError, match="under the rules `common with shotguns = 9`, not `common`"):
            use(position)
