"""Trains a tabular learner from wins and losses alone, and plots its distance from perfect play.

pip install gymnasium matplotlib
python learner.py --games 200000 --out learner.png
"""

import argparse
import random
from collections import defaultdict

import matplotlib.pyplot as plt

import zombie_dice as zd
from zombie_dice.gym import ZombieDiceEnv

STOP, ROLL = 0, 1
EXPLORATION = 0.1
# Old results count for less, since the play that followed them has changed.
SMALLEST_STEP = 0.0005

State = tuple[int, int, bool]


def state_of(position: zd.Position) -> State:
    """All that the learner knows: its shotguns, its brains, and whether a stop would lose the game."""
    stopping_loses = position.phase != "open" and position.lead < 0
    return position.shotguns, min(position.brains, 8), stopping_loses


class Learner:
    """Monte Carlo control: an action is worth the mean result of the games in which it was taken."""

    def __init__(self) -> None:
        self.values: dict[tuple[State, int], float] = defaultdict(lambda: 0.5)
        self.visits: dict[tuple[State, int], int] = defaultdict(int)
        self.random = random.Random(1)

    def should_roll(self, position: zd.Position) -> bool:
        state = state_of(position)
        return self.values[state, ROLL] > self.values[state, STOP]

    def play_and_learn(self, env: ZombieDiceEnv) -> None:
        env.reset()
        taken = []
        result = 0.0
        while position := env.position:
            explores = self.random.random() < EXPLORATION
            action = self.random.choice([STOP, ROLL]) if explores else int(self.should_roll(position))
            _, result, _, _, info = env.step(action)
            taken.append((state_of(position), info["action"]))

        for choice in taken:
            self.visits[choice] += 1
            step = max(1 / self.visits[choice], SMALLEST_STEP)
            self.values[choice] += step * (result - self.values[choice])


def main(games: int, out: str) -> None:
    env = ZombieDiceEnv(opponent="optimal")
    env.reset(seed=1)
    learner = Learner()
    checkpoints = {games >> halvings for halvings in range(10)}
    distances: dict[int, float] = {}
    for game in range(1, games + 1):
        learner.play_and_learn(env)
        if game in checkpoints:
            # This plays no games, so the curve has no noise but the learner's own.
            wins = zd.evaluate(learner.should_roll, "optimal", progress=False).average
            distances[game] = 100 * (0.5 - wins)
            print(f"after {game} games it wins {wins:.2%} against perfect play")

    plt.semilogx(list(distances), list(distances.values()), marker="o")
    plt.ylim(bottom=0)
    plt.xlabel("games played")
    plt.ylabel("points short of perfect play's 50%")
    plt.savefig(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--out", default="learner.png")
    arguments = parser.parse_args()
    main(arguments.games, arguments.out)
