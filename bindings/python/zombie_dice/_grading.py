"""Grading bots of any kind against perfect play."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeGuard

from . import _native
from ._advisor import Advisor, AdvisorLike
from ._exam import Conditions, Exam, Row, failed, numbered
from ._figures import Figures
from ._meter import Meter, meter_maker
from ._native import Error
from ._paths import new_path_as_meant, path_as_meant
from ._proctor import Proctor
from ._strategies import advisor_with, carriers_of_rules
from ._submissions import Stray, is_program, submissions_in
from ._tournament import package_rules
from ._types import FilePath, Progress

if TYPE_CHECKING:
    import pandas

_COLUMNS = ["name", "wins", "low", "high", "mistakes", "problem", "rules", "note"]
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class CostlyMistake(Figures):
    """A `kind` of mistake: how many `times` a game it is made, its `cost` in a game, and a `position` for `ask`."""

    kind: str
    times: float
    cost: float
    position: str


class Grade(Figures):
    """One bot's chance that it `wins` against perfect play, with a 95% interval from `low` to `high`.

    It played under `rules`, and has a `note` if those are the `zombiedice` package's own. One that could not be graded
    has no figures, and its `problem` says why.
    """

    _parts: ClassVar = {"mistakes": CostlyMistake}
    name: str
    wins: float | None
    low: float | None
    high: float | None
    mistakes: list[CostlyMistake]
    problem: str | None
    rules: str | None
    note: str | None


class Grades(Figures):
    """The grades of some `bots`, in the order in which they were given. Printed, it is a table."""

    _parts: ClassVar = {"bots": Grade}
    bots: list[Grade]
    games: int
    seed: int
    rules: str

    def to_pandas(self) -> pandas.DataFrame:
        """A data frame with a row for each bot. It needs pandas."""
        import pandas

        rows = pandas.DataFrame(self.to_dict()["bots"], columns=_COLUMNS)
        return rows.astype(dict.fromkeys(["wins", "low", "high"], float))

    def to_csv(self, path: FilePath) -> None:
        """Writes a row for each bot, for a spreadsheet. Text that would be run as a formula gets a `'` before it."""
        text = io.StringIO()
        table = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
        table.writeheader()
        for bot in self.bots:
            mistakes = "; ".join(f"{mistake.kind}, as at {mistake.position}" for mistake in bot.mistakes)
            cells = {**bot.to_dict(), "mistakes": mistakes}
            table.writerow({column: _as_inert_cell(cell) for column, cell in cells.items()})
        _native.save_text(new_path_as_meant(path), text.getvalue())


def grade(
    bots: Mapping[str, Any] | Iterable[Any] | Any,
    games: int = 2_000,
    *,
    seed: int = 0,
    rules: AdvisorLike = None,
    turn_seconds: float = 5.0,
    load_seconds: float = 60.0,
    progress: Progress = None,
) -> Grades:
    """Measures each bot's chance of winning a two-player game against perfect play, on average over the seats.

    It counts a bot's wins and adds up what its decisions cost, which together take fewer games than the wins alone.
    A bot that raises an exception or never ends its turn gets a row that says so.

    Args:
        bots: A list of them, a dict of them by name, or a folder of files. A bot is a strategy as for `simulate`,
            which may be random or have a memory, a bot of the `zombiedice` package, or a Python file or notebook,
            which gets a row for each of its bots. Such a file is run in a process of its own, with all that you
            are allowed to do.
        games: How many each plays, with the seats alternating.
        seed: The same seed gives the same grades. It also seeds `random` and `numpy.random` for each bot.
        rules: As for `evaluate`. If there are none, a bot of `zombiedice` plays under that package's own.
        turn_seconds: A bot that thinks for so long at one time is taken never to end its turn.
        load_seconds: A file that runs for so long, apart from its bots' games, is taken never to end.
        progress: As for `Advisor`.

    >>> grades = grade({"careful": lambda p: p.shotguns < 2}, games=2_000)
    >>> grades.bots[0].low < 0.4084 < grades.bots[0].high
    True
    """
    if isinstance(games, bool) or index(games) < 2:
        raise Error(f"`games` must be a whole number from 2, so that a bot has each seat, not {games!r}")
    for name, seconds in [("turn_seconds", turn_seconds), ("load_seconds", load_seconds)]:
        if not seconds > 0:
            raise Error(f"`{name}` must be more than 0, not {seconds!r}")

    entries = _entries(bots)
    strategies = [entry.bot for entry in entries]
    advisor = advisor_with(strategies, path_as_meant(rules) if _is_a_rules_file(rules) else rules, progress)
    has_rules = rules is not None or bool(carriers_of_rules(strategies))
    package_advisor = None if has_rules else Advisor(package_rules(), progress=progress)
    # This checks the seed and finds the table, so that neither can be taken for a bot's problem.
    _native.Grading(advisor, seed)
    conditions = Conditions(advisor, package_advisor, index(games), index(seed), turn_seconds, load_seconds)

    names: list[str] = []
    rows: list[Row] = []
    with closing(meter_maker(advisor._progress)()) as meter:
        tracker = _Tracker(meter, len(entries) * conditions.games)
        for place, entry in enumerate(entries):
            tick = partial(tracker.show, place * conditions.games)
            for name, row in _named_rows(entry, conditions, tick):
                names.append(numbered(name, names))
                rows.append({key: _as_valid_text(value) for key, value in {**row, "name": names[-1]}.items()})
        meter.show("grading", 1.0)
    return Grades(*_native.grades(rows, conditions.games, conditions.seed, advisor.rules))


class _Entry(NamedTuple):
    """A bot, a program that holds some, or a `Stray`."""

    name: str
    bot: Any
    # A name that the caller chose stands alone if the program has only one bot.
    is_named_by_the_caller: bool = False


class _Tracker:
    """The share of the games that is played. A program counts as one bot, however many it has."""

    def __init__(self, meter: Meter, all_games: int) -> None:
        self._meter = meter
        self._all_games = all_games
        self._games = 0

    def show(self, earlier_games: int, games_begun: int) -> None:
        self._games = max(self._games, earlier_games + games_begun)
        self._meter.show("grading", self._games / self._all_games)


def _entries(bots: Any) -> list[_Entry]:
    if isinstance(bots, Mapping):
        return [_Entry(str(name), bot, is_named_by_the_caller=True) for name, bot in bots.items()]
    is_a_path = isinstance(bots, str | os.PathLike)
    if is_a_path and (folder := Path(path_as_meant(bots))).is_dir():
        return [_Entry(name, found) for name, found in submissions_in(folder)]
    listed = [bots] if is_a_path or not isinstance(bots, Iterable) else bots
    return [_Entry(_name_of(bot), bot) for bot in listed]


def _named_rows(entry: _Entry, conditions: Conditions, tick: Callable[[int], None]) -> list[tuple[str, Row]]:
    if isinstance(entry.bot, Stray):
        return [(entry.name, failed(entry.bot.problem))]
    if not is_program(entry.bot):
        return [(entry.name, _grade_here(entry.bot, conditions, tick))]

    # The modules that start a process are slow to import, and most callers never need them.
    from ._parent import grade_program

    path = Path(path_as_meant(entry.bot)).resolve()
    if not path.is_file():
        return [(entry.name, failed("there is no such file"))]
    rows = grade_program(path, conditions, tick)
    if entry.is_named_by_the_caller and len(rows) == 1:
        return [(entry.name, row) for row in rows.values()]
    return [(entry.name if bot is None else f"{entry.name}: {bot}", row) for bot, row in rows.items()]


def _grade_here(bot: Any, conditions: Conditions, tick: Callable[[int], None]) -> Row:
    """Grades a bot that lives in this process, on a thread that can be left behind."""
    proctor = Proctor(conditions.turn_seconds)
    exam = Exam(bot, conditions, proctor)
    with ExitStack() as meanwhile:
        problem = proctor.run(partial(exam.play, meanwhile), lambda: tick(proctor.games_begun))
    return exam.row() if problem is None else failed(problem, proctor.games_begun)


def _is_a_rules_file(rules: AdvisorLike) -> TypeGuard[FilePath]:
    return isinstance(rules, str | os.PathLike) and os.path.isfile(path_as_meant(rules))


def _name_of(bot: Any) -> str:
    if isinstance(bot, str | os.PathLike):
        return os.fsdecode(bot)
    return str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))


def _as_valid_text(value: Any) -> Any:
    """A file's name that is not UTF-8 comes from Python with surrogates in it, which no report can hold."""
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _as_inert_cell(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
