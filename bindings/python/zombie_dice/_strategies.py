"""Ways of playing."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeAlias

from . import _native
from ._advisor import Advisor, AdvisorLike, advisor_for
from ._charts import Chart
from ._figures import Figures
from ._native import Position, Rules
from ._types import Action, FilePath, PositionLike, RulesLike, StrategyFunction


class Strategy:
    """A named strategy, to ask about positions one at a time.

    Args:
        name: One that is built in, such as `"hard"` or `"shotguns:2,brains:4"`, or a strategy file.
        rules: A preset, a rules file, `Rules`, or an `Advisor` whose tables it is to play by.

    >>> Strategy("shotguns:2").act("5,7 brains=ggy shotguns=r feet=g")
    'roll'
    """

    def __init__(self, name: FilePath, rules: AdvisorLike = None) -> None:
        self.name, self._advisor = os.fspath(name), advisor_for(rules)
        self._by_players: dict[int, _native.Strategy] = {}
        self._built_for(self._advisor.rules.fewest_players)

    def choose(self, position: PositionLike) -> dict[Action, float]:
        """The chance of each action that it may take. Most strategies have only one."""
        checked = position if isinstance(position, Position) else self._advisor.position(position)
        return self._built_for(checked.players).choose(self._advisor, checked)

    def act(self, position: PositionLike) -> Action:
        """One of those actions. Where there are several, it is drawn by the `random` module."""
        import random

        choice = self.choose(position)
        return random.choices(list(choice), list(choice.values()))[0] if len(choice) > 1 else next(iter(choice))

    def _built_for(self, players: int) -> _native.Strategy:
        if players not in self._by_players:
            self._by_players[players] = _native.Strategy(self._advisor, self.name, players)
        return self._by_players[players]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Strategy):
            return NotImplemented
        return (self.name, self._advisor) == (other.name, other._advisor)

    def __hash__(self) -> int:
        return hash((self.name, self._advisor))

    def __repr__(self) -> str:
        return f"<Strategy: {self.name}, under {self._advisor.rules}>"

    def __reduce__(self) -> tuple[Callable[[str, Advisor], Strategy], tuple[str, Advisor]]:
        return type(self), (self.name, self._advisor)


StrategyLike: TypeAlias = Strategy | FilePath | StrategyFunction


def entry(strategy: StrategyLike) -> tuple[str, StrategyFunction | None]:
    """A strategy's name, and its function if it is one."""
    if isinstance(strategy, Strategy):
        return strategy.name, None
    if isinstance(strategy, str | os.PathLike):
        return os.fspath(strategy), None
    if not callable(strategy):
        raise TypeError(f"a strategy is a name, a file or a function, not {strategy!r}")
    return str(getattr(strategy, "__name__", type(strategy).__name__)), strategy


def advisor_with(strategies: Iterable[StrategyLike], rules: AdvisorLike, progress: Progress = None) -> Advisor:
    """The advisor for `rules` or, if they are left out, for those that the strategies carry. All must agree."""
    # `strategy.act` carries the rules of its strategy too.
    owners = [getattr(strategy, "__self__", strategy) for strategy in strategies]
    carriers = [owner for owner in owners if isinstance(owner, Strategy) and owner._has_own_rules]
    advisor = advisor_for(carriers[0]._advisor if rules is None and carriers else rules, progress)
    for carrier in carriers:
        if carrier._advisor.rules != advisor.rules:
            raise RulesError(
                f"the strategy `{carrier.name}` is under the rules `{carrier._advisor.rules}`, not `{advisor.rules}`"
            )
    return advisor


class Card(Figures):
    """A strategy as `lines` to follow, with a `legend` of their words. `toml` is its file, and `chart` a picture.

    A built-in card that was made for other rules or another number of players says so in its `warning`.
    """

    lines: list[str]
    legend: list[str]
    toml: str
    players: int
    rules: str
    warning: str | None

    def __init__(self, report: tuple[dict[str, Any], str], chart: Chart) -> None:
        super().__init__(*report)
        self.chart = chart

    def _repr_svg_(self) -> str:
        return self.chart.svg


def cheat_sheet(
    strategy: FilePath = "cheat-sheet", *, rules: RulesLike | None = None, players: int | None = None
) -> Card:
    """A card of rules of thumb: `"cheat-sheet"`, `"short-sheet"`, thresholds, or a strategy file."""
    report, chart = _native.card(os.fspath(strategy), Rules(rules), players)
    return Card(report, Chart(*chart))
