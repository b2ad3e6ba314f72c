"""Playing many games."""

import os
from collections.abc import Iterable
from typing import Any, ClassVar

from . import _native
from ._advisor import AdvisorLike
from ._figures import Figures, with_assumption
from ._native import Error
from ._rows import HasRows, Rows
from ._strategies import StrategyLike, advisor_with, entry
from ._types import Progress, Scores


class SampledMean(Figures):
    """A `mean` that was measured, with its 95% interval from `low` to `high`."""

    mean: float
    low: float
    high: float


class WinRate(Figures):
    """The games won, their `rate` with its 95% interval, and the `exact` chance where that is quick to find."""

    wins: float
    rate: float
    low: float
    high: float
    exact: float | None


class PlayerWinRate(WinRate):
    """The same for one `strategy`."""

    strategy: str


class Simulation(Figures, HasRows):
    """Simulated games: the wins of the `players` and of the `seats`, and the `turns` of a game."""

    _parts: ClassVar = {"players": PlayerWinRate, "seats": WinRate, "turns": SampledMean}
    games: int
    seed: int
    unfinished: int
    max_turns: int
    players: list[PlayerWinRate]
    seats: list[WinRate]
    turns: SampledMean | None
    start: dict[str, Any] | None = None
    rules: str

    def __init__(self, report: tuple[dict[str, Any], str], games: Rows | None, turns: Rows | None) -> None:
        super().__init__(*report)
        self._game_rows, self._turn_rows = games, turns

    @property
    def rows(self) -> Rows:
        """A row for each game. Games and players count from 1 there."""
        return _kept(self._game_rows, "games")

    @property
    def turn_rows(self) -> Rows:
        """A row for each turn, if `keep_turns` was given."""
        return _kept(self._turn_rows, "turns")


def simulate(
    strategies: Iterable[StrategyLike] | StrategyLike,
    games: int = 10_000,
    *,
    seed: int = 0,
    rules: AdvisorLike = None,
    players: int | None = None,
    scores: Scores | None = None,
    turn: int | None = None,
    first: int | None = None,
    max_turns: int | None = None,
    keep_games: bool = True,
    keep_turns: bool = False,
    progress: Progress = None,
) -> Simulation:
    """Plays games between strategies, who change seats each game. They are the games that the command line plays.

    Args:
        strategies: One for each player, as for `evaluate`. Here a function may be random or have a memory.
        games: How many to play.
        seed: The same seed gives the same games.
        rules: As for `evaluate`.
        players: Repeats the strategies until there are so many.
        scores: The scores to start every game from. With these, `turn` or `first`, the players keep their seats.
        turn: Whose turn it is then, counted from 1.
        first: Who began the game, counted from 1.
        max_turns: A game counts as unfinished after so many turns.
        keep_games: Whether to keep a row for each game.
        keep_turns: Whether to keep a row for each turn.
        progress: As for `Advisor`.
    """
    if isinstance(strategies, str | os.PathLike) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    line_up = list(strategies)
    entries = [entry(strategy) for strategy in line_up]
    advisor = advisor_with(line_up, rules, progress)
    plan = {"games": games, "seed": seed, "keep_games": bool(keep_games)}
    report, game_rows, turn_rows = _native.simulate(
        advisor, entries, players, (scores, turn, first), max_turns, plan, bool(keep_turns)
    )
    return Simulation(report, _rows_or_none(game_rows), _rows_or_none(turn_rows))


class SoloChances(Figures):
    """The exact chances that a solo game is `won` and `lost`."""

    won: float
    lost: float
    error_bound: float


class RollCount(Figures):
    """The solo `games` that took so many `rolls`, with the `exact` chance of that, and of winning so."""

    rolls: int
    games: int
    won: int
    lost: int
    exact: float
    exact_won: float


class Solo(Figures, HasRows):
    """Solo games `won` and `lost`, with a 95% interval of the share won, the `exact` chances, and their `rolls`."""

    _parts: ClassVar = {"exact": SoloChances, "rolls": RollCount}
    games: int
    seed: int
    won: int
    lost: int
    low: float
    high: float
    exact: SoloChances
    rolls: list[RollCount]
    rules: str
    assumption: str | None = None

    def __init__(self, report: tuple[dict[str, Any], str], games: Rows | None) -> None:
        super().__init__(*report)
        self._game_rows = games

    @property
    def rows(self) -> Rows:
        """A row for each game, which is one turn."""
        return _kept(self._game_rows, "games")


def simulate_solo(
    strategy: StrategyLike,
    games: int = 10_000,
    *,
    seed: int = 0,
    rules: AdvisorLike = None,
    keep_games: bool = True,
    progress: Progress = None,
) -> Solo:
    """Gives one strategy a single turn to reach the target, many times, and also works out its exact chances.

    The strategy is as for `evaluate`, and the other arguments are as for `simulate`.
    """
    plan = {"games": games, "seed": seed, "keep_games": bool(keep_games)}
    report, rows = _native.simulate_solo(advisor_with([strategy], rules, progress), entry(strategy), plan)
    return Solo(with_assumption(report, [entry(strategy)]), _rows_or_none(rows))


def _rows_or_none(columns: "list[_native._Column] | None") -> Rows | None:
    return None if columns is None else Rows(columns)


def _kept(rows: Rows | None, what: str) -> Rows:
    if rows is None:
        raise Error(f"the {what} were not kept; simulate with `keep_{what}=True`")
    return rows
