"""One bot's games against perfect play, in whichever process holds the bot."""

from __future__ import annotations

import os
import random
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from . import _native
from ._advisor import Advisor
from ._native import Error
from ._paths import as_meant
from ._proctor import Clock
from ._referee import Referee, is_for_the_package
from ._strategies import entry
from ._tournament import TournamentBot
from ._types import StrategyFunction

# The keys of a `Grade`, apart from its name. A bot that could not be graded has only a `problem`.
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Conditions:
    """What is the same for every bot of one call of `grade`."""

    advisor: Advisor
    # If the caller gave no rules: the advisor for those of the `zombiedice` package, under which its bots then play.
    package_advisor: Advisor | None
    games: int
    seed: int
    turn_seconds: float
    load_seconds: float


class Exam:
    """One bot's games."""

    def __init__(self, bot: Any, conditions: Conditions, clock: Clock) -> None:
        self._bot = bot
        self._conditions = conditions
        self._clock = clock
        self._advisor = conditions.advisor
        self._note = None
        if is_for_the_package(bot) and conditions.package_advisor is not None:
            self._advisor = conditions.package_advisor
            self._note = f"under the rules of `zombiedice`: {self._advisor.rules}"
        self._grading = _native.Grading(self._advisor, conditions.seed)

    def play(self, meanwhile: ExitStack) -> None:
        """Plays every game. Changes to the process are undone by `meanwhile`, even if the bot never returns."""
        meanwhile.enter_context(seeded(self._conditions.seed))
        play_game = self._way_to_play(meanwhile)
        for game in range(1, self._conditions.games + 1):
            self._clock.check()
            self._clock.games_begun = game
            self._grading.begin_game()
            play_game()

    def row(self) -> Row:
        """The grade, once the games are played."""
        return {**self._grading.row(), "note": self._note}

    def _way_to_play(self, meanwhile: ExitStack) -> Callable[[], None]:
        bot = self._bot
        if isinstance(bot, TournamentBot):
            bot = bot._strategy._portable_name
        if isinstance(bot, type):
            raise Error("it is a class; give a bot that is made from it")
        if is_for_the_package(bot):
            referee = Referee(bot, self._advisor.rules, self._grading, self._clock, self._conditions.seed)
            meanwhile.enter_context(referee.presiding())
            return referee.play_game

        _, strategy = entry(bot)
        if isinstance(strategy, str):
            return partial(self._grading.play, _native.Strategy(self._advisor, as_meant(strategy), 2))
        return partial(self._play_by_function, strategy)

    def _play_by_function(self, function: StrategyFunction) -> None:
        while (position := self._grading.next_decision()) is not None:
            self._grading.decide(self._clock.call(function, position), position)


def failed(problem: str | BaseException, game: int = 0) -> Row:
    """The row of a bot that had this problem in this game, or before its first."""
    words = problem if isinstance(problem, str) else in_words(problem)
    return {"problem": f"in game {game}, {words}" if game else words}


def in_words(fault: BaseException) -> str:
    """A bot's own exception comes with the last line that it ran."""
    ours = os.path.dirname(__file__)
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if os.path.dirname(frame.filename) != ours]
    if not frames and isinstance(fault, Error | OSError | TypeError):
        return str(fault)
    place = f" at line {frames[-1].lineno} of {os.path.basename(frames[-1].filename)}" if frames else ""
    return f"it raised {type(fault).__name__}{place}: {fault}".removesuffix(": ")


def numbered(name: str, taken: list[str]) -> str:
    """The name, with the lowest number that sets it apart if it is taken."""
    unique = name
    number = 1
    while unique in taken:
        number += 1
        unique = f"{name} ({number})"
    return unique


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seeds the generators that bots use without making their own. They are put back afterwards."""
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
