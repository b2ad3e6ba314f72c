"""Exactly how good a strategy is, and how fair a game."""

from typing import Any, ClassVar, Literal, overload

from . import _native
from ._advisor import AdvisorLike, advisor_for
from ._figures import Figures, with_assumption
from ._native import StrategyError
from ._simulation import SampledMean
from ._strategies import StrategyLike, advisor_with, entry
from ._types import Action, Progress


class Chances(Figures):
    """A player's chance of winning a two-player game: going `first`, going `second`, and on `average`."""

    first: float
    second: float
    average: float
    error_bound: float
    exact: bool


class Duel(Chances):
    """The chance that one strategy beats another: going `first`, going `second`, and on `average`."""

    rules: str
    assumption: str | None = None


class TurnEvaluation(Figures):
    """A strategy's turn. `distribution` has the chance of banking none, one, two and so on."""

    brains_per_turn: float
    distribution: list[float]
    bust: float
    turns_to_target: float | None
    error_bound: float
    exact: bool
    rules: str
    assumption: str | None = None


class Mistake(Figures):
    """A kind of mistake: how many `times` a game it is made, and its `cost` in the chance of winning."""

    phase: str
    brains: int
    blasts: int
    chosen: Action
    best: Action
    times: float
    cost: float
    example: dict[str, Any]


class Evaluation(TurnEvaluation):
    """A strategy's turn, the `best_response` to it, and its `shortfall` and `mistakes` against `optimal`."""

    _parts: ClassVar = {"best_response": Chances, "mistakes": Mistake}
    best_response: Chances
    shortfall: float
    mistakes: list[Mistake]


class Entrant(Figures):
    """How one strategy does `against` each in turn. It is `None` for itself, and for a game that never ends."""

    _parts: ClassVar = {"against": Chances}
    name: str
    average: float | None
    against: list[Chances | None]


class RoundRobin(Figures):
    """Several `strategies`, each against every other."""

    _parts: ClassVar = {"strategies": Entrant}
    strategies: list[Entrant]
    error_bound: float
    exact: bool
    rules: str
    assumption: str | None = None


@overload
def evaluate(
    strategy: StrategyLike, /, *, quick: Literal[True], rules: AdvisorLike = None, progress: Progress = None
) -> TurnEvaluation: ...
@overload
def evaluate(
    strategy: StrategyLike, /, *, quick: Literal[False] = False, rules: AdvisorLike = None, progress: Progress = None
) -> Evaluation: ...
@overload
def evaluate(
    strategy: StrategyLike, opponent: StrategyLike, /, *, rules: AdvisorLike = None, progress: Progress = None
) -> Duel: ...
@overload
def evaluate(
    strategy: StrategyLike,
    second: StrategyLike,
    third: StrategyLike,
    /,
    *more: StrategyLike,
    rules: AdvisorLike = None,
    progress: Progress = None,
) -> RoundRobin: ...
def evaluate(
    strategy: StrategyLike,
    /,
    *opponents: StrategyLike,
    quick: bool = False,
    rules: AdvisorLike = None,
    progress: Progress = None,
) -> Figures:
    """Works out how good a strategy is in two-player games, with nothing simulated.

    One strategy gives an `Evaluation`, two give a `Duel`, and more give a `RoundRobin`.

    Args:
        strategy: A name such as `"optimal"` or `"shotguns:2,brains:4"`, a strategy file, or a function of a
            `Position`. That returns true to roll and false to stop, or an action, a chance of rolling, or a dict
            of weights by action. It must always give the same answer to the same position. One that is seen not
            to is refused, and the result names this as its `assumption`.
        opponents: Other strategies.
        quick: For one strategy, give only the figures of its turn.
        rules: A preset, a rules file, `Rules`, or an `Advisor` whose rules and tables are to be used. If it is
            left out, they are those of any `Strategy` that was given some.
        progress: As for `Advisor`.

    >>> round(evaluate(lambda p: p.shotguns < 2, "brains:3").first, 6)
    0.619768
    """
    if quick and opponents:
        raise StrategyError("`quick` is for one strategy, with no opponent")
    entries = [entry(each) for each in (strategy, *opponents)]
    kind = {1: TurnEvaluation if quick else Evaluation, 2: Duel}.get(len(entries), RoundRobin)
    advisor = advisor_with((strategy, *opponents), rules, progress)
    return kind(*with_assumption(_native.evaluate(advisor, entries, bool(quick)), entries))


class Fairness(Figures):
    """Each seat's chance, the `head_starts` in brains that even them out, and the turns of a game."""

    _parts: ClassVar = {"simulated_turns": SampledMean}
    players: int
    chances: list[float]
    head_starts: list[int]
    chances_with_head_starts: list[float]
    expected_turns: float | None
    simulated_turns: SampledMean | None
    exact: bool
    error_bound: float | None
    rules: str


def fairness(players: int | None = None, *, rules: AdvisorLike = None, progress: Progress = None) -> Fairness:
    """How much the seats matter with so many players. `rules` and `progress` are as for `evaluate`."""
    return Fairness(*_native.fairness(advisor_for(rules, progress), players))
