"""The environment for Gymnasium."""

import copy
import pickle
from pathlib import Path

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import zombie_dice as zd
from zombie_dice.gym import ACTIONS, ZombieDiceEnv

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


def test_a_picture_shows_the_dice():
    env = gymnasium.make("ZombieDice-v0", render_mode="rgb_array").unwrapped
    env.reset(seed=1)
    shapes = set()
    red_pixels_by_dice = set()
    for _ in steps(env, careful, 20):
        frame = env.render()
        shapes.add((frame.shape, frame.dtype.name))
        is_red = (frame[..., 0] > 200) & (frame[..., 1:] < 100).all(axis=2)
        red_pixels_by_dice.add((3 if env.position else 0, int(is_red.sum())))
    assert shapes == {((256, 512, 3), "uint8")}
    # Each of the three red dice is somewhere, as a square of 20 pixels, until the game is over.
    assert red_pixels_by_dice == {(3, 3 * 20 * 20), (0, 0)}


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_with_a_new_generator_has_other_dice(duplicate):
    env = make()
    env.reset(seed=1)
    position = env.position
    busts = 0
    for seed in range(400):
        twin = duplicate(env)
        twin.np_random = numpy.random.default_rng(seed)
        twin.step(1)
        busts += twin.position.scores != position.scores or twin.position.rolls == 1
    assert env.position == position
    risk = position.bust["roll"]
    assert 0 < busts == pytest.approx(400 * risk, abs=4 * (400 * risk) ** 0.5)


@pytest.mark.parametrize("rules", ["common", "team-2", WITH_THE_BUS, zd.Rules(target=2, tie="extra-round")])
def test_a_pickled_or_copied_environment_plays_on_as_its_original(rules):
    Path("card.toml").write_text("stop_at = [1000, 5, 1]")
    env = gymnasium.make("ZombieDice-v0", rules=rules, opponent="card.toml", regret=True)
    Path("card.toml").unlink()

    def step(env, action):
        observation, reward, is_over, _, info = env.step(action)
        return observation.tolist(), reward, info["regret"], is_over and env.reset()[0].tolist()

    assert pickle.loads(pickle.dumps(env)).reset(seed=1)[0].tolist() == env.reset(seed=1)[0].tolist()
    for turn in range(60):
        twins = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
        action = int(turn % 3 > 0)
        expected = step(env, action)
        assert [step(twin, action) for twin in twins] == [expected, expected]


@pytest.mark.parametrize(
    "rules", ["team-2", WITH_THE_BUS, zd.Rules("official", target=2), zd.Rules(target=2, tie="extra-round")]
)
def test_a_strategy_is_shown_what_the_learner_observed(rules):
    learner = make(rules=rules, opponent="brains:2")
    scores_in_tiebreaks = set()
    for _, (observation, *_) in steps(learner, lambda position: int(position.brains < 2), 500):
        if position := learner.position:
            assert learner.observe(position).tolist() == learner.observe(str(position)).tolist() == observation.tolist()
            if position.phase == "tiebreak":
                scores_in_tiebreaks.add(observation[0])
    assert scores_in_tiebreaks == ({2} if zd.Rules(rules).target == 2 else set())


def test_an_observation_is_from_the_movers_side():
    env = make(rules="official")
    seen = dict(zip(env.observation_names, env.observe("5,7 turn=2 brains=ggy shotguns=r feet=g"), strict=True))
    assert [seen[name] for name in ["score", "rival", "seat", "replies", "brains", "cup_red"]] == [7, 5, 1, 0, 3, 2]
    assert env.observe("5,7 turn=2 first=2").tolist() == env.observe("7,5 turn=1").tolist()
    with pytest.raises(zd.PositionError, match="3 players"):
        env.observe("1,2,3 turn=1")
    with pytest.raises(zd.PositionError, match="under the rules `common`"):
        env.observe(zd.Position("0,0"))


def under_two_shotguns(observation):
    """As a trained model answers: with an array that has no dimensions."""
    return numpy.array(int(observation[5] < 2))


def test_a_policy_can_be_evaluated_graded_and_made_the_opponent():
    small = zd.Rules(target=3, dice={"yellow": 4}, ending="immediate")
    strategy = make(rules=small).as_strategy(under_two_shotguns)
    exact = zd.evaluate("shotguns:2", "optimal", rules=small).average
    assert zd.evaluate(strategy, "optimal", rules=small).average == pytest.approx(exact, abs=1e-9)
    assert zd.grade({"a": strategy}, 100, rules=small) == zd.grade({"a": "shotguns:2"}, 100, rules=small)

    def games_against(opponent):
        env = pickle.loads(pickle.dumps(ZombieDiceEnv(small, opponent)))
        return [result[0].tolist() for _, result in steps(env, careful, 20)]

    assert games_against(strategy) == games_against("shotguns:2") != games_against("shotguns:1")


def test_a_policy_takes_the_bus_as_a_step_would():
    env = make(rules=WITH_THE_BUS)
    strategy = env.as_strategy(lambda _: 2)
    taken = [
        (strategy(position), ACTIONS[result[4]["action"]])
        for position, result in steps(env, lambda _: 2, 50)
        if position
    ]
    assert set(taken) == {("bus", "bus"), ("roll", "roll")}


def test_a_wrong_step_is_refused_by_name():
    env = make()
    with pytest.raises(zd.PlayError, match="call `reset`"):
        env.step(1)
    env.reset(seed=1)
    with pytest.raises(zd.PlayError, match="0 to stop, 1 to roll, not 2"):
        env.step(2)
