"""Answers within a time limit."""

import pickle

import pytest

import zombie_dice as zd

LAST_TURN = "14,7,9,5,11 turn=2 brains=ggy shotguns=r feet=g"


def test_with_no_time_advice_is_an_estimate_and_an_exact_call_fails():
    advisor = zd.Advisor(target=14, time_limit=0)
    advice = advisor.advise(LAST_TURN, explain=True)
    assert (advice.accuracy, advice.best) == ("estimate", "roll")
    with pytest.raises(zd.NotExactError, match="time limit"):
        advisor.should_roll("5,7 brains=ggy shotguns=r feet=g")
    assert not advisor.advise_many([LAST_TURN, "1,2,3"]).to_numpy()["exact"].any()


def test_asking_again_ends_with_the_exact_answer():
    # The two targets have the same last rounds, and share no results.
    expected = zd.Advisor(expansions="santa", target=13).advise(LAST_TURN)
    advisor = zd.Advisor(expansions="santa", target=14, time_limit=0.05)
    advisor.prepare(5)
    answers = (advisor.advise(LAST_TURN) for _ in range(2000))
    exact = next(advice for advice in answers if advice.exact)
    assert exact.chances == pytest.approx(expected.chances, abs=1e-9)


def test_the_limit_is_kept_by_a_copy():
    advisor = zd.Advisor(time_limit=0.25)
    assert pickle.loads(pickle.dumps(advisor)) == advisor != zd.Advisor()


@pytest.mark.parametrize("limit", [-1, float("nan"), float("inf"), "0.2"])
def test_a_limit_must_be_a_number_of_seconds(limit):
    with pytest.raises(zd.Error, match="`time_limit` must be a number of seconds"):
        zd.Advisor(time_limit=limit)


def test_preparing_needs_a_number_of_players_that_the_rules_allow():
    with pytest.raises(zd.Error, match="`players` must be a whole number from 2"):
        zd.Advisor().prepare(1)
