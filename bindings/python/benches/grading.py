"""Measures the intervals of `grade` against strengths that are known exactly, and prints a table for the manual.

python benches/grading.py
"""

from statistics import NormalDist, fmean

import zombie_dice as zd

STRATEGIES = ["cheat-sheet", "shotguns:2", "shotguns:1", "random", "brains:13"]
Z = NormalDist().inv_cdf(0.975)


def grades(strategy: str, games: int, seeds: int, advisor: zd.Advisor) -> list[tuple[float, float]]:
    rows = (zd.grade([strategy], games, seed=seed, rules=advisor).bots[0] for seed in range(seeds))
    return [(row.low or 0.0, row.high or 0.0) for row in rows]


def main() -> None:
    advisor = zd.Advisor(progress=False)
    print("| bot | wins | half-width in 2,000 games | times fewer games | coverage in 20 games | in 200 |")
    for strategy in STRATEGIES:
        exact = zd.evaluate(strategy, "optimal", rules=advisor).average
        half_width = fmean(high - low for low, high in grades(strategy, 2_000, 20, advisor)) / 2
        by_counting_wins = Z * (exact * (1 - exact) / 2_000) ** 0.5
        cells = [f"`{strategy}`", f"{exact:.2%}", f"{half_width:.2%}", f"{(by_counting_wins / half_width) ** 2:.1f}"]
        for games in [20, 200]:
            coverage = fmean(low <= exact <= high for low, high in grades(strategy, games, 1_000, advisor))
            cells.append(f"{coverage:.1%}")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
