"""What a review of a game finds."""

from typing import TYPE_CHECKING, Any, ClassVar

from ._charts import Chart
from ._figures import Figures
from ._rows import HasRows, Rows
from ._types import Action

if TYPE_CHECKING:
    import pandas


class Account(Figures):
    """One player's chance over a game: `start` and the six changes add up to `result`."""

    name: str
    start: float
    own_luck: float
    others_luck: float
    own_errors: float
    others_errors: float
    unsplit: float
    changes: float
    result: float


class ReviewedMove(Figures):
    """A move from a `seat`, counted from 1: its `cost` against the `best`, its `luck`, and the `chances` after it."""

    seat: int
    position: dict[str, Any] | None
    action: Action | None
    best: Action | None
    cost: float
    luck: float
    chances: list[float]
    blunder: bool
    kind: str


class KindOfMistake(Figures):
    """Mistakes that are alike: their `kind` in words, how many `times` they were made, and their `cost` in all."""

    kind: str
    times: int
    cost: float


class Standing(Figures):
    """One name's games. Its `error_rate` is the chance of winning that a decision gave up on average."""

    _parts: ClassVar = {"mistakes": KindOfMistake}
    name: str
    games: int
    wins: float
    unfinished: int
    results_only: int
    decisions: int
    error_rate: float | None
    luck: float | None
    error_rates: list[float]
    mistakes: list[KindOfMistake]


class Standings(Figures):
    """How each name has done over many games. Those with the most wins come first."""

    _parts: ClassVar = {"standings": Standing}
    standings: list[Standing]
    exact: bool

    def to_pandas(self) -> "pandas.DataFrame":
        """A data frame with a row for each name. It needs pandas."""
        import pandas

        return pandas.DataFrame(self.to_dict()["standings"])


class Review(Figures, HasRows):
    """A game's blunders, and luck apart from skill. Its `chart` has each player's chance through the game."""

    _parts: ClassVar = {"players": Account, "moves": ReviewedMove, "standings": Standing}
    exact: bool
    players: list[Account]
    moves: list[ReviewedMove]
    finished: bool
    cut_short: bool
    standings: list[Standing]

    def __init__(self, report: tuple[dict[str, Any], str], rows: Rows, chart: Chart) -> None:
        super().__init__(*report)
        self._rows, self.chart = rows, chart

    @property
    def rows(self) -> Rows:
        """A row for each move."""
        return self._rows

    def __repr__(self) -> str:
        return f"<Review: {len(self.moves)} moves of {', '.join(player.name for player in self.players)}>"

    def _repr_html_(self) -> str:
        from html import escape

        return f"<div>{self.chart.svg}<pre>{escape(str(self))}</pre></div>"
