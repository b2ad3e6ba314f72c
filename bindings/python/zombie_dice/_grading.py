"""Grading bots of any kind against perfect play."""

from __future__ import annotations

import os
import random
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native
from ._advisor import Advisor, AdvisorLike
from ._figures import Figures
from ._meter import meter_maker
from ._native import Error
from ._proctor import Proctor
from ._referee import Referee, is_for_the_package
from ._strategies import advisor_with, entry
from ._submissions import bot_in, files_in, is_python_file
from ._tournament import TournamentBot, as_meant
from ._types import Progress, StrategyFunction

if TYPE_CHECKING:
    import pandas


class CostlyMistake(Figures):
    """A `kind` of mistake: how many `times` a game it is made, its `cost` in a game, and a `position` for `ask`."""

    kind: str
    times: float
    cost: float
    position: str


class Grade(Figures):
    """One bot's chance that it `wins` against perfect play, with a 95% interval from `low` to `high`.

    One that could not be graded has none of the three, and its `problem` says why.
    """

    _parts: ClassVar = {"mistakes": CostlyMistake}
    name: str
    wins: float | None
    low: float | None
    high: float | None
    mistakes: list[CostlyMistake]
    problem: str | None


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

        columns = ["name", "wins", "low", "high", "mistakes", "problem"]
        rows = pandas.DataFrame(self.to_dict()["bots"], columns=columns)
        return rows.astype(dict.fromkeys(["wins", "low", "high"], float))


def grade(
    bots: Mapping[str, Any] | Iterable[Any] | Any,
    games: int = 2_000,
    *,
    seed: int = 0,
    rules: AdvisorLike = None,
    turn_seconds: float = 5.0,
    progress: Progress = None,
) -> Grades:
    """Measures each bot's chance of winning a two-player game against perfect play, on average over the seats.

    It adds up what a bot's decisions cost, which takes far fewer games than counting its wins. A bot that raises an
    exception or never ends its turn gets a row that says so.

    Args:
        bots: A list of them, a dict of them by name, or a folder with a file for each. A bot is a strategy as for
            `simulate`, which may be random or have a memory, a bot of the `zombiedice` package, or a Python file
            that defines one. Such a file is run, with all that you are allowed to do.
        games: How many each plays, with the seats alternating.
        seed: The same seed gives the same grades. It also seeds `random` and `numpy.random` while a bot plays.
        rules: As for `evaluate`.
        turn_seconds: A bot that thinks for so long at one time is taken never to end its turn.
        progress: As for `Advisor`.

    >>> grades = grade({"careful": lambda p: p.shotguns < 2}, games=2_000)
    >>> grades.bots[0].low < 0.4084 < grades.bots[0].high
    True
    """
    if isinstance(games, bool) or index(games) < 2:
        raise Error(f"`games` must be a whole number from 2, so that a bot has each seat, not {games!r}")
    if not turn_seconds > 0:
        raise Error(f"`turn_seconds` must be more than 0, not {turn_seconds!r}")

    named = _by_name(bots)
    advisor = advisor_with([bot for _, bot in named], rules, progress)
    graded: list[tuple[str, _native.Grading | str]] = []
    with closing(meter_maker(advisor._progress)()) as meter:
        for place, (name, bot) in enumerate(named):
            exam = _Exam(advisor, games, seed, turn_seconds)
            tick = partial(exam.show_progress, meter.show, place, len(named))
            graded.append((name, exam.sit(name, bot, tick)))
        meter.show("grading", 1.0)
    return Grades(*_native.grades(graded, games, seed, advisor.rules))


class _Exam:
    """One bot's games."""

    def __init__(self, advisor: Advisor, games: int, seed: int, turn_seconds: float) -> None:
        self._advisor = advisor
        self._games = games
        self._games_begun = 0
        self._grading = _native.Grading(advisor, seed)
        self._seed = index(seed)
        self._proctor = Proctor(turn_seconds)

    def sit(self, name: str, bot: Any, tick: Callable[[], None]) -> _native.Grading | str:
        """Its games, or why they could not be played."""
        with ExitStack() as meanwhile:
            meanwhile.enter_context(_seeded(self._seed))
            problem = self._proctor.run(partial(self._play_all, name, bot, meanwhile), tick)

        if problem is None:
            return self._grading
        words = problem if isinstance(problem, str) else _in_words(problem)
        return f"in game {self._games_begun}, {words}" if self._games_begun else words

    def show_progress(self, show: Callable[[str, float], None], bots_done: int, bots: int) -> None:
        show("grading", (bots_done + self._games_begun / self._games) / bots)

    def _way_to_play(self, name: str, bot: Any, meanwhile: ExitStack) -> Callable[[], None]:
        if is_python_file(bot):
            bot = self._proctor.call(bot_in, Path(as_meant(os.fspath(bot))).resolve())
        if isinstance(bot, TournamentBot):
            bot = bot._strategy._portable_name
        if isinstance(bot, type):
            raise Error("it is a class; give a bot that is made from it")
        if is_for_the_package(bot):
            referee = Referee(bot, name, self._advisor.rules, self._grading, self._proctor)
            meanwhile.enter_context(referee.presiding())
            return referee.play_game

        _, strategy = entry(bot)
        if isinstance(strategy, str):
            return partial(self._grading.play, _native.Strategy(self._advisor, as_meant(strategy), 2))
        return partial(self._play_by_function, strategy)

    def _play_all(self, name: str, bot: Any, meanwhile: ExitStack) -> None:
        play_game = self._way_to_play(name, bot, meanwhile)
        while self._games_begun < self._games:
            self._proctor.check()
            self._games_begun += 1
            self._grading.begin_game()
            play_game()

    def _play_by_function(self, function: StrategyFunction) -> None:
        while (position := self._grading.next_decision()) is not None:
            self._grading.decide(self._proctor.call(function, position), position)


def _by_name(bots: Any) -> list[tuple[str, Any]]:
    """Of several with one name, the later ones are numbered."""
    if isinstance(bots, Mapping):
        return [(str(name), bot) for name, bot in bots.items()]
    if isinstance(bots, str | os.PathLike) and os.path.isdir(bots):
        bots = files_in(Path(bots))
    elif isinstance(bots, str | os.PathLike) or not isinstance(bots, Iterable):
        bots = [bots]

    named: dict[str, Any] = {}
    for bot in bots:
        plain_name = name = _name_of(bot)
        number = 1
        while name in named:
            number += 1
            name = f"{plain_name} ({number})"
        named[name] = bot
    return list(named.items())


def _name_of(bot: Any) -> str:
    if isinstance(bot, str | os.PathLike):
        return Path(bot).stem if is_python_file(bot) or os.path.isfile(bot) else str(bot)
    return str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))


def _in_words(fault: BaseException) -> str:
    """A bot's own exception comes with the last line that it ran."""
    ours = os.path.dirname(__file__)
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if os.path.dirname(frame.filename) != ours]
    if not frames and isinstance(fault, Error | OSError | TypeError):
        return str(fault)
    place = f" at line {frames[-1].lineno} of {os.path.basename(frames[-1].filename)}" if frames else ""
    return f"it raised {type(fault).__name__}{place}: {fault}".removesuffix(": ")


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """The generators that bots use without making their own. They are put back afterwards."""
    import numpy

    own_state = random.getstate()
    numpy_state = numpy.random.get_state()
    random.seed(seed)
    numpy.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(own_state)
        numpy.random.set_state(numpy_state)
