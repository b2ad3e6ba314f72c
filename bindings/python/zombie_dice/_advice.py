"""The answers to "should I roll?"."""

from typing import Any, ClassVar

from ._figures import Figures
from ._native import Position, percent
from ._types import Action


class Outcome(Figures):
    """The rolls that bring so many `brains` and `blasts`: their `chance`, and the chance to `win` after them."""

    brains: int
    blasts: int | None
    chance: float
    win: float


class NextRoll(Figures):
    """One way of rolling: its chance to `bust`, the chance of winning `if_survived`, and its other `outcomes`."""

    _parts: ClassVar = {"outcomes": Outcome}
    action: Action
    bust: float
    if_survived: float
    outcomes: list[Outcome]


class Explanation(Figures):
    """What lies behind advice.

    `reason` says in one sentence what decides the matter. `by_total` has the best action with the same dice, from
    each total on.
    """

    _parts: ClassVar = {"rolls": NextRoll}
    after_bust: float
    rolls: list[NextRoll]
    by_total: list[tuple[int, Action]]
    reason: str


class Blend(Figures):
    """How the colours matter, where the dice were given as counts.

    So many `positions` fit, and another action is better in the `dissenting` ones. `agreement` is the weight of
    the rest, and `swing` is the fact about the colours that is most worth knowing.
    """

    positions: int
    dissenting: int
    agreement: float
    swing: dict[str, Any] | None


class Advice(Figures):
    """The best action, and what each is worth. Printed, it is the text of `zombie-dice ask`.

    Attributes:
        best: `"roll"`, `"stop"` or `"bus"`.
        win: The mover's chance of winning after each legal action.
        bust: The chance that each way of rolling busts at once.
        chances: Every player's chance after the best action, in the order of the scores.
        exact: Whether the chances are proven.
        accuracy: `"exact"`, `"approximate"`, `"blend"` or `"estimate"`.
        error_bound: The most that solved chances can be wrong by.
        position: The position, unless several fit the question.
        blend: How the colours matter, if several positions fit.
        explain: Why, if that was asked.
    """

    _parts: ClassVar = {"blend": Blend, "explain": Explanation}
    best: Action
    win: dict[Action, float]
    bust: dict[Action, float]
    chances: list[float]
    exact: bool
    error_bound: float | None
    blend: Blend | None
    explain: Explanation | None

    def __init__(
        self, report: tuple[dict[str, Any], str], position: Position | None, accuracy: str, lines: list[str]
    ) -> None:
        super().__init__(*report)
        self.position, self.accuracy, self._lines = position, accuracy, lines

    def _repr_html_(self) -> str:
        from html import escape

        headline, accuracy, *notes = map(escape, self._lines)
        actions = sorted(self.win, key=lambda action: (action != self.best, -self.win[action]))
        picture = self.position._repr_svg_() if self.position else ""
        return (
            f"<div><h3>{headline}</h3>{picture}<table>{''.join(map(self._bar, actions))}</table>"
            f"{''.join(f'<pre>{note}</pre>' for note in notes)}<p>{accuracy}</p></div>"
        )

    def _bar(self, action: Action) -> str:
        risk = f", {percent(self.bust[action])} to bust on this roll" if action in self.bust else ""
        width, colour = round(200 * self.win[action]), "#0072b2" if action == self.best else "#888"
        bar = f'<svg width="200" height="14"><rect width="{width}" height="14" fill="{colour}"/></svg>'
        words = f"{percent(self.win[action])} to win{risk}".replace("<", "&lt;").replace(">", "&gt;")
        return f'<tr><th>{action}</th><td>{bar}</td><td style="text-align:left">{words}</td></tr>'


class BrainsAdvice(Figures):
    """The action that banks the most `brains` on average. With these dice, stopping is best from `stop_from`."""

    best: Action
    brains: dict[Action, float]
    bust: dict[Action, float]
    stop_from: int | None
    exact: bool
    error_bound: float | None


class TurnsAdvice(Figures):
    """The action with which a player alone banks the target in the fewest `turns` on average, counting this one."""

    best: Action
    turns: dict[Action, float]
    bust: dict[Action, float]
    exact: bool
    error_bound: float | None
