"""Results as pandas and NumPy take them."""

import numpy
import pandas
import pytest

import zombie_dice as zd

ROLL = "0,0 brains=g feet=gg"
STOP = "12,0 brains=ggg shotguns=rr"


def review(names, moves):
    game = zd.Game(names)
    for move in moves:
        game.play(move)
    return game.review()


def test_the_actions_of_any_two_frames_can_be_compared():
    advisor = zd.Advisor()
    both, only_roll = (advisor.advise_many(rows).to_pandas() for rows in [[STOP, ROLL], [ROLL, ROLL]])
    assert (both.best == only_roll.best).tolist() == [False, True]
    assert (only_roll.best == "stop").tolist() == [False, False]
    assert both.best.dtype == "category"

    with_the_bus = zd.Advisor(expansions=["school-bus"], target=3).policy([0, 0], max_brains=2).to_pandas()
    assert "bus" in set(with_the_bus.best)
    assert with_the_bus.best.dtype == both.best.dtype == advisor.advise_many([]).to_pandas().best.dtype


def test_the_words_of_any_two_reviews_can_be_compared():
    ours = review(["Ann", "Bob"], ["gb gb rs", "stop"]).to_pandas()
    theirs = review(["Ann", "Cy"], ["bank 3", "bust"]).to_pandas()
    assert (ours.action == ours.best).tolist() == [True, False]
    assert (ours.kind == theirs.kind).tolist() == (ours.best == theirs.best).tolist() == [False, False]
    assert (ours.player == theirs.player).tolist() == [True, False]
    assert (ours.position == theirs.position).tolist() == [True, False]
    assert theirs.best.isna().all()


@pytest.mark.parametrize(
    "make",
    [
        lambda: zd.Advisor().advise_many([ROLL, STOP]),
        lambda: zd.Advisor().values(),
        lambda: zd.simulate(["random"] * 2, 5).rows,
        lambda: review(["Ann", "Bob"], ["gb gb rs", "stop"]).rows,
    ],
)
def test_pandas_makes_a_frame_of_rows(make):
    rows = make()
    frame = pandas.DataFrame(rows)
    assert frame.shape == (len(rows), len(rows.columns))
    assert frame.to_dict("list") == {name: rows[name].tolist() for name in rows}


def test_pandas_makes_a_frame_of_a_list_of_results():
    advice = pandas.DataFrame([zd.Advisor().advise(position) for position in [ROLL, STOP]])
    assert advice.best.tolist() == ["roll", "stop"]
    grades = zd.grade(["random", "brains:2"], 10)
    assert pandas.DataFrame(grades.bots).to_dict("records") == grades.to_dict()["bots"]


def test_numpy_makes_an_array_of_a_result_with_rows():
    assert numpy.asarray(zd.simulate(["random"] * 2, 3))["game"].tolist() == [1, 2, 3]


def test_a_missing_column_is_named_with_the_others():
    with pytest.raises(KeyError, match="no column 'bets'; the columns are best, "):
        zd.Advisor().advise_many([ROLL])["bets"]
