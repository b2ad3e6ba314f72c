"""Asking about positions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._advice import Advice, BrainsAdvice, TurnsAdvice
from ._batch import as_batch
from ._charts import Chart
from ._meter import meter_maker
from ._native import PositionError, Rules, TableError
from ._rows import Rows
from ._tables import Table
from ._types import FilePath, PositionKeys, PositionLike, Progress, RulesLike, Scores

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray
    from typing_extensions import Self, Unpack


class Advisor(_native.BaseAdvisor):
    """Answers questions about any position under one set of rules.

    It takes a table that is given, built in or cached, and otherwise solves one and caches it if that is quick.
    Failing that, with three or more players, advice is an estimate and says so. Threads may share an advisor.

    Args:
        rules: A preset, a rules file, `Rules`, or a `Table` to answer from. It is `"common"` if left out.
        tables: Tables, or their files, to answer from. Their rules apply if no others are given.
        estimate: With three or more players and no table given or built in, estimate at once and solve nothing.
        time_limit: The seconds within which each question is answered: exactly if that fits, and otherwise by an
            estimate, which says so. `should_roll` raises `NotExactError` instead. Work that is cut short is kept,
            so asking again makes progress. Call `prepare` first, or the first estimates will be rough.
        progress: How long work is shown. `None` draws a bar at a terminal or in a notebook, true does so anywhere,
            and false nowhere. A function is called with the kind of work and the share of it that is done.
        settings: Changes to the rules, as for `Rules`.

    >>> advisor = Advisor("official", target=15)
    >>> advisor.should_roll(scores=[5, 7], turn=1, brains="ggy", shotguns="r", feet="g")
    True
    """

    _tables: tuple[Table, ...]
    _estimate: bool
    _time_limit: float | None
    _progress: Progress

    def __new__(
        cls,
        rules: RulesLike | Table | None = None,
        *,
        tables: Iterable[Table | FilePath] | Table | FilePath = (),
        estimate: bool = False,
        time_limit: float | None = None,
        progress: Progress = None,
        **settings: Any,
    ) -> Self:
        listed = [tables] if isinstance(tables, Table | str | PathLike) else list(tables)
        if isinstance(rules, Table):
            listed, rules = [rules, *listed], None
        given = tuple(dict.fromkeys(table if isinstance(table, Table) else Table.load(table) for table in listed))
        if len({table.players for table in given}) < len(given):
            raise TableError("two different tables are given for one number of players")
        checked = Rules(given[0].rules if rules is None and given else rules, **settings)
        natives = [table._native for table in given]
        advisor = super().__new__(cls, checked, natives, bool(estimate), time_limit, meter_maker(progress))
        advisor._tables, advisor._estimate, advisor._progress = given, bool(estimate), progress
        advisor._time_limit = time_limit
        return advisor

    def advise(
        self, position: PositionLike | None = None, *, explain: bool = False, **keys: Unpack[PositionKeys]
    ) -> Advice:
        """The best action, and each action's chance of winning.

        Args:
            position: A `Position`, the text form (`"5,7 brains=ggy shotguns=r feet=g"`), or a dict of keywords.
            explain: Whether to add the reason in a sentence, what the next roll can bring, and where the advice turns.

        Keywords, in place of `position`:
            scores: Everyone's banked score, in the order of play.
            turn, first: Who is to move and who began, as places in the scores from 1.
            brains, shotguns, feet: The dice, as `"ggy"` or `{"green": 2, "yellow": 1}`. With a count in
                their place, the advice is an average over the colours.
            cup, total: After a refill, the dice in the cup and the turn's brains.
            rolls, blasts, helmet, drink, eaten, bus: What house rules and expansions add.
        """
        return Advice(*self._advise(position, keys, bool(explain)))

    def most_brains(self, position: PositionLike | None = None, **keys: Unpack[PositionKeys]) -> BrainsAdvice:
        """Advice for banking the most brains in this turn, with no game around it. It needs no scores."""
        return BrainsAdvice(*self._most_brains(position, keys))

    def fewest_turns(self, position: PositionLike | None = None, **keys: Unpack[PositionKeys]) -> TurnsAdvice:
        """Advice for one player alone, who wants to bank the target in the fewest turns. It needs only that score."""
        return TurnsAdvice(*self._fewest_turns(position, keys))

    def should_roll_many(self, positions: Iterable[PositionLike] | Any) -> NDArray[numpy.bool_]:
        """`should_roll` for each of many positions, which are given as for `advise_many`."""
        return _native.should_roll_many(self, as_batch(self, positions))

    def advise_many(self, positions: Iterable[PositionLike] | Any) -> Rows:
        """A row for each position: `best`, `win_stop`, `win_roll`, `bust_roll` and `exact`, and more with the bus.

        Args:
            positions: Any number, each as for `advise`. Or columns of them: a data frame, a structured array,
                `Rows` or a dict of arrays. The columns are named as the keywords of `advise` are or, which is
                far quicker, as those of `policy`. One whose name is only near those is refused, and others are
                passed over.
        """
        return Rows(_native.advise_many(self, as_batch(self, positions)))

    def values(
        self,
        scores: Scores | None = None,
        *,
        turn: int | None = None,
        first: int | None = None,
        players: int | None = None,
    ) -> Rows:
        """Every player's chance at the start of each turn, as `zombie-dice export values` writes them.

        With no `scores` it lists all of open play for so many `players`. `turn` keeps one mover's turns.
        """
        return self._export(False, scores, turn, first, players, None)

    def policy(
        self,
        scores: Scores | None = None,
        *,
        turn: int | None = None,
        first: int | None = None,
        players: int | None = None,
        max_brains: int | None = None,
    ) -> Rows:
        """Each decision of those turns, with the `best` action and what each is worth.

        It lists turns of up to `max_brains`, which is twice the target if it is left out.
        """
        return self._export(True, scores, turn, first, players, max_brains)

    def _export(
        self,
        is_policy: bool,
        scores: Scores | None,
        turn: int | None,
        first: int | None,
        players: int | None,
        max_brains: int | None,
    ) -> Rows:
        if scores is not None and players is not None:
            raise PositionError("give `scores` or `players`, not both")
        return Rows(_native.export(self, is_policy, scores, turn, first, players, max_brains))

    def table(self, players: int | None = None) -> Table:
        """The table for so many players. It raises `TooLargeError` if that would take long to solve."""
        return Table(self._table(players))

    def heatmap_chart(
        self, *, turn: int | None = None, first: int | None = None, others: Scores | None = None
    ) -> Chart:
        """The mover's chance of winning at the start of a turn, over the mover's score and the next player's.

        `turn` and `first` are the seats, from 1, of the mover and of who began. `others` are further players' scores.
        """
        return Chart(*_native.heatmap_chart(self, (turn, first, others)))

    def boundary_chart(
        self,
        dice: str = "",
        *,
        turn: int | None = None,
        first: int | None = None,
        others: Scores | None = None,
        **keys: str | int,
    ) -> Chart:
        """Where to roll and where to stop with some dice, over the scores as in `heatmap_chart`.

        The dice are written as in a position's text form, `"brains=gggy shotguns=r"`, or with its keys as keywords.
        """
        return Chart(*_native.boundary_chart(self, (turn, first, others), _dice_text(dice, keys)))

    def stop_at_chart(
        self,
        dice: str = "",
        *,
        turn: int | None = None,
        first: int | None = None,
        others: Scores | None = None,
        **keys: str | int,
    ) -> Chart:
        """The number of brains at which to stop with some dice. The arguments are as for `boundary_chart`."""
        return Chart(*_native.stop_at_chart(self, (turn, first, others), _dice_text(dice, keys)))

    def compact_policy(self) -> bytes:
        """A small file with a best action for every position of a game with two sides, for any program to read.

        It is what `zombie-dice export compact` writes. It raises `TooLargeError` if it would take more than 64 MB.
        """
        return _native.compact_policy(self)

    def _with_progress(self, progress: Progress) -> Callable[[], Advisor]:
        return partial(
            Advisor,
            self.rules,
            tables=self._tables,
            estimate=self._estimate,
            time_limit=self._time_limit,
            progress=progress,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Advisor):
            return NotImplemented
        has_the_same_budget = (self._estimate, self._time_limit) == (other._estimate, other._time_limit)
        return (self.rules, self._tables) == (other.rules, other._tables) and has_the_same_budget

    def __hash__(self) -> int:
        return hash(self.rules)

    def __repr__(self) -> str:
        return f"<Advisor: {self.rules}>"

    def __reduce__(self) -> tuple[Callable[[], Advisor], tuple[()]]:
        return self._with_progress(self._progress), ()


AdvisorLike: TypeAlias = Advisor | Table | RulesLike | None


def advisor_for(rules: AdvisorLike, progress: Progress = None) -> Advisor:
    if not isinstance(rules, Advisor):
        return Advisor(rules, progress=progress)
    return rules if progress is None else rules._with_progress(progress)()


def _dice_text(dice: str, keys: dict[str, str | int]) -> str:
    text = " ".join([dice, *(f"{key}={value}" for key, value in keys.items())])
    if not text.strip():
        raise PositionError('name the dice to chart, as in `brains="ggy", shotguns="r", feet="g"`')
    return text
