"""The environment for Gymnasium."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import zombie_dice as zd
from zombie_dice.gym import ACTIONS

WITH_THE_BUS = zd.Rules(target=4, dice={"green": 3, "red": 2}, expansions=["school-bus"])


def make(**arguments):
    return gymnasium.make("ZombieDice-v0", **arguments).unwrapped


def steps(env, choose, games, seed=1):
    """Each step's position, and what `step` returned."""
    for game in range(games):
        env.reset(seed=None if game else seed)
        is_over = False
        while not is_over:
            position = env.position
            result = env.step(choose(position) if position else 0)
            is_over = result[2] or result[3]
            yield position, result


def careful(position):
    return int(position.shotguns < 2)


@pytest.mark.parametrize("rules", ["common", "official", "team-2", WITH_THE_BUS])
def test_it_passes_gymnasiums_check(rules):
    check_env(make(rules=rules, regret=True))


def test_the_same_seed_gives_the_same_games():
    def seen(seed):
        return [result[0].tolist() for _, result in steps(make(opponent="random"), careful, 5, seed)]

    assert seen(1) == seen(1) != seen(2)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_rewards_are_the_exact_chance_of_winning(seat):
    duel = zd.evaluate("shotguns:2", "brains:3")
    rewards = sum(result[1] for _, result in steps(make(opponent="brains:3", seat=seat), careful, 10_000))
    assert rewards / 10_000 == pytest.approx([duel.first, duel.second][seat], abs=0.02)


def test_masks_observations_and_regrets_are_those_of_the_position():
    advisor = zd.Advisor(WITH_THE_BUS)
    env = make(rules=advisor, regret=True)
    env.action_space.seed(1)
    forbidden = 0
    for position, (observation, _, _, _, info) in steps(env, lambda _: env.action_space.sample(), 300):
        if position:
            wins = advisor.advise(position).win
            assert info["regret"] == pytest.approx(max(wins.values()) - wins[ACTIONS[info["action"]]], abs=1e-12)
        if after := env.position:
            seen = dict(zip(env.observation_names, observation, strict=True))
            assert (seen["score"], seen["brains"], seen["blasts"]) == (after.score, after.brains, after.shotguns)
            assert info["action_mask"].tolist() == [action in after.actions for action in ACTIONS]
            forbidden += 0 in info["action_mask"]
    assert forbidden > 10


def test_a_wrong_step_is_refused_by_name():
    env = make()
    with pytest.raises(zd.PlayError, match="call `reset`"):
        env.step(1)
    env.reset(seed=1)
    with pytest.raises(zd.PlayError, match="0 to stop, 1 to roll, not 2"):
        env.step(2)
