"""A perfect bot for Al Sweigart's `zombiedice` package, and a tournament against its own bots.

    pip install zombiedice
    python examples/zombiedice_bot.py target/release/zombie-dice 5000

The bot asks `zombie-dice ask --batch` through a pipe. That engine's rules are `official` with
`tie = "one-round"`.
"""

import contextlib
import json
import math
import random
import subprocess
import sys
from collections import Counter
from typing import Any

# Importing it changes the working folder, which would break a relative path to the program.
with contextlib.chdir("."):
    import zombiedice  # type: ignore[import-untyped]

RULES = ["--rules", "official", "--set", "tie=one-round"]
FULL_CUP = Counter(green=6, yellow=4, red=3)


class PerfectZombie:
    """Tracks the dice from its own rolls, as a person at the table would."""

    def __init__(self, name: str, program: str) -> None:
        self.name = name
        command = [program, "ask", *RULES, "--batch", "-"]
        self.solver = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def should_roll(self, position: dict[str, Any]) -> bool:
        assert self.solver.stdin and self.solver.stdout
        print(json.dumps(position), file=self.solver.stdin, flush=True)
        answer = json.loads(self.solver.stdout.readline())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return bool(answer["best"] == "roll")

    def turn(self, game: dict[str, Any]) -> None:
        scores = [game["SCORES"][name] for name in game["ORDER"]]
        seat = game["ORDER"].index(self.name) + 1
        brains = 0
        aside: Counter[str] = Counter()
        shotguns: Counter[str] = Counter()
        while True:
            if (FULL_CUP - aside - shotguns).total() < 3:
                aside.clear()
            dice = zombiedice.roll()["rolls"]
            eaten, shot, feet = (
                Counter(colour for colour, shown in dice if shown == face)
                for face in (zombiedice.BRAINS, zombiedice.SHOTGUN, zombiedice.FOOTSTEPS)
            )
            brains += eaten.total()
            aside += eaten
            shotguns += shot
            cup = FULL_CUP - aside - shotguns - feet
            position = {"scores": scores, "turn": seat, "brains": brains, "shotguns": shotguns, "feet": feet, "cup": cup}
            if shotguns.total() >= 3 or not self.should_roll(position):
                return


def share_won(bot: PerfectZombie, rival: Any, games: int) -> float:
    """Seats alternate, and a shared win counts half."""
    won = 0.0
    for game in range(games):
        scores = zombiedice.runGame([bot, rival] if game % 2 == 0 else [rival, bot])["SCORES"]
        won += (scores[bot.name] > scores[rival.name]) + (scores[bot.name] == scores[rival.name]) / 2
    return won / games


def exact_share(program: str, strategy: str) -> str:
    command = [program, "evaluate", *RULES, "--json", "optimal", strategy]
    return f"{json.loads(subprocess.run(command, capture_output=True, check=True).stdout)['average']:.2%}"


def main() -> None:
    program, games = sys.argv[1], int(sys.argv[2])
    random.seed(1)
    bot, bots = PerfectZombie("perfect", program), zombiedice.examples
    rivals = [
        (bots.RandomCoinFlipZombie("coin flip"), "random"),
        (bots.MinNumShotgunsThenStopsZombie("stop at 1 shotgun", 1), "shotguns:1"),
        (bots.MinNumShotgunsThenStopsZombie("stop at 2 shotguns", 2), "shotguns:2"),
        (bots.MinNumShotgunsThenStopsOneMoreZombie("1 shotgun, then one more roll", 1), None),
        (bots.RollsUntilInTheLeadZombie("roll until leading"), None),
    ]
    for rival, equivalent in rivals:
        share = share_won(bot, rival, games)
        margin = 1.96 * math.sqrt(share * (1 - share) / games)
        exact = f"`{equivalent}` | {exact_share(program, equivalent)}" if equivalent else "none |"
        print(f"| {rival.name} | {share:.2%} ± {margin:.2%} | {exact} |")
    bot.solver.communicate()


if __name__ == "__main__":
    main()
