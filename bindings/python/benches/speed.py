"""Times the package, and sets a solve and a simulation beside the command line's.

python benches/speed.py ../../target/release/zombie-dice
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium

import zombie_dice as zd

MILLION = 1_000_000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_seconds(work: Callable[[], object], runs: int = 7) -> float:
    return statistics.median(seconds(work) for _ in range(runs))


def import_seconds() -> float:
    code = "import time; started = time.perf_counter(); import zombie_dice; print(time.perf_counter() - started)"
    command = [sys.executable, "-I", "-c", code]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(21))


def decisions_of_real_games(advisor: zd.Advisor, count: int) -> list[zd.Position]:
    positions: list[zd.Position] = []
    while len(positions) < count:
        game = zd.Game(rules=advisor, seed=len(positions))
        while position := game.position:
            positions += [position] if "stop" in position.actions else []
            game.play("roll" if advisor.should_roll(position) else "stop")
    return positions[:count]


def time_single_questions(advisor: zd.Advisor, positions: list[zd.Position]) -> None:
    keywords = 'scores=[5, 7], turn=1, brains="ggy", shotguns="r", feet="g"'
    statements = {
        "`should_roll` of a `Position`": "for position in positions: advisor.should_roll(position)",
        "`should_roll` from keywords": f"for _ in positions: advisor.should_roll({keywords})",
        "`should_roll` from the text form": "for text in texts: advisor.should_roll(text)",
        "`advise` of a `Position`": "for position in positions: advisor.advise(position)",
    }
    names = {"advisor": advisor, "positions": positions, "texts": [str(position) for position in positions]}
    for name, statement in statements.items():
        times = timeit.repeat(statement, globals=names, number=5, repeat=15)
        print(f"| {name} | {statistics.median(times) / 5 / len(positions) * 1e6:.2f} µs |")


def time_batches(advisor: zd.Advisor, positions: list[zd.Position]) -> None:
    places = random.Random(1).choices(range(len(positions)), k=MILLION)
    texts, dicts = [str(each) for each in positions], [each.to_dict() for each in positions]
    forms = {
        "columns": advisor.policy(max_brains=4).to_pandas().sample(MILLION, replace=True, random_state=1),
        "`Position`s": [positions[place] for place in places],
        "texts": [texts[place] for place in places],
        "dicts": [dicts[place] for place in places],
    }
    for name, batch in forms.items():
        rolls = median_seconds(lambda: advisor.should_roll_many(batch))  # noqa: B023
        advice = median_seconds(lambda: advisor.advise_many(batch))  # noqa: B023
        print(f"| a million {name}: `should_roll_many`; `advise_many` | {rolls:.2f} s; {advice:.2f} s |")


def play_steps(env: gymnasium.Env[Any, Any], steps: int) -> None:
    blasts = env.get_wrapper_attr("observation_names").index("blasts")
    observation, _ = env.reset(seed=1)
    for _ in range(steps):
        observation, _, is_over, _, _ = env.step(int(observation[blasts] < 2))
        if is_over:
            observation, _ = env.reset()


def time_the_environment() -> None:
    for regret in [False, True]:
        env = gymnasium.make("zombie_dice.gym:ZombieDice-v0", regret=regret)
        taken = median_seconds(partial(play_steps, env, 100_000))
        print(f"| `ZombieDice-v0` with `{regret=}` | {100_000 / taken:,.0f} steps a second |")


def time_whole_games(advisor: zd.Advisor, count: int) -> None:
    bots = {"Ann": "optimal", "Bob": "optimal"}
    advancing, simulating = [], []
    for _ in range(7):
        games = [zd.Game(list(bots), bots=bots, rules=advisor, seed=seed) for seed in range(count)]
        advancing.append(sum(seconds(game.advance) for game in games))
        simulating.append(seconds(lambda: zd.simulate(list(bots.values()), count, rules=advisor)))
    advance, simulate = (statistics.median(times) / count * 1e6 for times in [advancing, simulating])
    print(f"| a game of perfect players: by `Game.advance`; by `simulate` | {advance:.0f} µs; {simulate:.1f} µs |")


def time_beside_the_program(program: str, arguments: str, ours: Callable[[], object]) -> None:
    def theirs() -> None:
        subprocess.run([program, *arguments.split()], capture_output=True, check=True)

    pairs = [(seconds(ours), seconds(theirs)) for _ in range(9)]
    python, command = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"| as `{arguments}` | {python:.2f} s, which is {python / command:.2f} times the command's |")


def main(program: str) -> None:
    print(f"| `import zombie_dice` | {import_seconds() * 1e3:.0f} ms |")
    advisor = zd.Advisor("official", progress=False)
    positions = decisions_of_real_games(advisor, 4_096)
    time_single_questions(advisor, positions)
    time_batches(advisor, positions)
    functions: dict[str, Callable[[zd.Position], bool]] = {
        "ignores": lambda p: p.shotguns < 2 and p.brains < 4,
        "looks at": lambda p: p.shotguns < 2 and p.lead < 4,
    }
    for name, function in functions.items():
        taken = median_seconds(lambda: zd.evaluate(function, "optimal", progress=False))  # noqa: B023
        print(f"| `evaluate` against `optimal`, of a function that {name} the scores | {taken:.2f} s |")
    time_the_environment()
    time_whole_games(advisor, 2_000)
    taken = median_seconds(lambda: zd.grade([functions["ignores"]], 10_000, progress=False))
    print(f"| `grade` of a function, in 10,000 games | {taken:.2f} s |")
    time_beside_the_program(program, "solve --players 4", lambda: zd.solve(players=4, progress=False))
    time_beside_the_program(
        program,
        "simulate optimal optimal --games 1000000",
        lambda: zd.simulate(["optimal", "optimal"], MILLION, progress=False),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ZOMBIE_DICE_CACHE"] = cache
        main(sys.argv[1])
