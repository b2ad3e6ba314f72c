"""Many positions in one call."""

import io

import numpy
import pandas
import pytest

import zombie_dice as zd

TEXTS = ["5,7 brains=ggy shotguns=r feet=g", "12,0 brains=ggy shotguns=rr", "13,9 turn=2 brains=g shotguns=rr"]


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        numpy.array,
        pandas.Series,
        lambda texts: [zd.Position(text) for text in texts],
        lambda texts: [zd.Position(text).to_dict() for text in texts],
        lambda texts: pandas.DataFrame({"position": texts, "note": "mine"}),
        lambda _: pandas.DataFrame(
            [
                {"scores": [5, 7], "brains": "ggy", "shotguns": "r", "feet": "g"},
                {"scores": [12, 0], "brains": "ggy", "shotguns": "rr"},
                {"scores": [13, 9], "turn": 2, "brains": "g", "shotguns": "rr"},
            ]
        ),
    ],
)
def test_each_shape_is_read(shape):
    assert zd.Advisor().should_roll_many(shape(TEXTS)).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        (zd.Rules("official"), [5, 7, 2]),
        (zd.Rules("team-2"), [1, 2]),
        (zd.Rules(expansions=["heroes"]), [5, 7]),
        (zd.Rules(expansions=["santa"]), [13, 7]),
        (zd.Rules(expansions=["school-bus"]), [5, 7]),
    ],
    ids=str,
)
def test_a_shuffled_policy_is_read_back(rules, scores):
    advisor = zd.Advisor(rules)
    policy = advisor.policy(scores, max_brains=3).to_pandas().sample(70_000, replace=True, random_state=1)
    answers = advisor.advise_many(policy).to_pandas().drop(columns="exact")
    pandas.testing.assert_frame_equal(answers, policy[answers.columns].reset_index(drop=True), check_categorical=False)
    assert (advisor.should_roll_many(policy.to_records()) == (policy.best != "stop")).all()


PLAIN = pandas.DataFrame(
    {"score_1": [5, 0], "score_2": [7, 9], "turn": [2, 1], "brains": [3, 12], "shotguns_red": 1, "feet_green": 1}
).assign(cup_green=[3, 4], cup_yellow=3, cup_red=2)
MEANT = ["5,7 turn=2 brains=ggy shotguns=r feet=g", "0,9 brains=gy shotguns=r feet=g total=12"]


@pytest.mark.parametrize(
    "frame",
    [
        PLAIN,
        PLAIN.rename(columns=str.upper),
        PLAIN.rename(columns={"brains": "brain"}),
        PLAIN.rename(columns={"brains": "total"}),
        PLAIN.assign(id=["a", "b"], note=None),
        PLAIN.set_index("turn"),
        PLAIN.astype(object),
        PLAIN.astype(str),
        PLAIN.astype("category"),
        PLAIN.convert_dtypes().assign(turn=pandas.array([2, None]), score_3=pandas.NA),
        PLAIN.drop(columns=["score_1", "score_2"]).assign(scores=["5,7", "0,9"]),
        pandas.DataFrame({"Scores": ["5,7", "0-9"], "turn": [2, None], "brains": ["ggy", "gy"], "total": [None, 12]})
        .assign(shotguns="r", feet="g")
        .convert_dtypes(),
    ],
)
def test_an_ordinary_frame_and_each_of_its_rows_is_answered_as_meant(frame):
    advisor = zd.Advisor()
    assert advisor.advise_many(frame) == advisor.advise_many(MEANT)
    row = frame.reset_index().iloc[1]
    assert advisor.advise_many(row) == advisor.advise_many(MEANT[1:])
    assert advisor.advise(row) == advisor.advise(MEANT[1])


def test_counts_and_estimates_say_that_they_are_not_exact():
    advisor, asked = zd.Advisor(estimate=True), [TEXTS[0], "5,7 brains=2 shotguns=2", "1,2,3,4,5 brains=ggy"]
    rows = advisor.advise_many(asked)
    assert rows["exact"].tolist() == [True, False, False]
    assert rows["win_roll"].tolist() == [advisor.advise(text).win["roll"] for text in asked]


def test_no_positions_give_no_rows():
    assert zd.Advisor().should_roll_many([]).shape == (0,)
    assert len(zd.Advisor().advise_many([]).to_pandas()) == 0


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        ([*TEXTS, "5,7 brains=rrrr"], "at index 3: the position has 4 red dice"),
        ([TEXTS[0], None], "at index 1: not a position"),
        ({"score_1": [1, -1], "score_2": [0, 0]}, "at index 1: .*`score_1`.*-1.*a whole number"),
        ({"score_1": [1.5], "score_2": [0]}, "1.5.*a whole number"),
        ({"score_1": ["one"], "score_2": [0]}, "`score_1` must be a whole number, not one"),
        ({"score_1": [1, 2], "score_2": [0]}, "differ in length"),
        ({"score_1": [1], "score_3": [0]}, "none left out"),
        ({"score_1": [1], "score_2": [0], "cup_gren": [3]}, "the nearest is `green`"),
        ({"score_1": [1], "score_2": [None], "score_3": [0]}, "`score_2` is empty"),
        ({"score_1": [1], "score_2": [0], "turns": [2]}, "the column `turns`: its name is near `turn`"),
        ({"scores": [[1, 0]], "brains": "g"}, "`brains` must have a value for each position"),
        ({"position": ["5,7"], "turn": [2]}, "the column `turn`: it belongs inside `position`"),
        (pandas.DataFrame({"position": ["5,7"], "turn": [2]}).set_index("turn"), "belongs inside `position`"),
        (pandas.DataFrame([[5, 7, 3]]), "without its header"),
        (pandas.read_csv(io.StringIO("5,7,ggy\n5,8,ggy\n")), "without its header"),
        ([zd.Position("5,7 turn=1", "official")], "at index 0: the position is under the rules `official`"),
    ],
)
def test_a_fault_is_named_with_its_place(positions, cause):
    with pytest.raises(zd.PositionError, match=cause):
        zd.Advisor().advise_many(positions)
