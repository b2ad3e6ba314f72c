"""The process in which one student's program runs, and its bots play. `_parent` starts and watches it.

Bots are graded at the moment that the program enters them in a tournament of `zombiedice`, in place of that
tournament, so they play with the settings that they have then. If it enters none, its bot is sought when it has ended.
"""

import json
import os
import pickle
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from mmap import mmap
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ._bot_search import bots_defined_by, declared_bot, declared_value
from ._exam import Conditions, Exam, Row, failed, in_words, numbered, seeded
from ._proctor import Clock
from ._program import Program
from ._referee import is_an_example, is_for_the_package, name_in_a_tournament, tournament_state

# The files by which the two processes talk, in a folder of their own.
TASK_FILE = "task.pickle"
CLOCK_FILE = "clock"
EVENTS_FILE = "events.jsonl"
# This environment variable is set in the process, and in any that it starts.
MARK = "ZOMBIE_DICE_GRADING"
# A program that enters more is taken to be a search of its parameters, which might never end.
MOST_BOTS = 100


@dataclass(frozen=True)
class Task:
    """What the process is to do."""

    path: Path
    conditions: Conditions
    # The bots that have a row from an earlier process, which one of them ended.
    done: list[str]


class Reporter(Clock):
    """Tells the parent what happens: through shared memory for the clock, and a line of JSON for each event."""

    def __init__(self, folder: Path, turn_seconds: float) -> None:
        with open(folder / CLOCK_FILE, "r+b") as file:
            super().__init__(mmap(file.fileno(), 0), turn_seconds)
        self._events = folder / EVENTS_FILE

    def report(self, event: str, content: Any = None) -> None:
        """The events are `begun` with a bot's name, `graded` with its row, `halted` with a problem, and `ended`."""
        with self._events.open("a", encoding="ascii") as events:
            events.write(json.dumps([event, content]) + "\n")

    def halt(self, why: str) -> NoReturn:
        self.report("halted", why)
        os._exit(0)


class Session:
    """One run of the program."""

    def __init__(self, task: Task, reporter: Reporter) -> None:
        self._task = task
        self._reporter = reporter
        self._names: list[str] = []
        # The entrants are kept alive, so that no other object can take the address of one.
        self._entrants: list[Any] = []
        self._settings_entered: set[str] = set()

    def run(self) -> None:
        """Runs the program and grades its bots, or raises whatever keeps them from being found."""
        self._reporter.start(self._task.conditions.load_seconds)
        program = Program(self._task.path)
        try:
            program.run()
        except (SystemExit, EOFError) as ending:
            if program.was_cut_short_by(ending) or (program.has_an_entry() and not self._entrants):
                self._reporter.halt(_early_end_in_words(ending))

        declared = declared_value(program)
        is_declared = declared is not None and not any(declared is entrant for entrant in self._entrants)
        if is_declared and not (self._names and isinstance(declared, type)):
            self._grade(*declared_bot(declared))
        elif not self._names:
            for name, bot in bots_defined_by(program):
                self._grade(name, bot)

    def stand_in_for_tournaments(self, package: ModuleType) -> None:
        """A tournament would wait for a browser, or play for minutes. A single game is played, for its result."""
        play_game = package.runGame

        def run_tournament(zombies: Iterable[Any], numGames: int = 0) -> None:
            with self._entering(zombies) as bots:
                names = [name_in_a_tournament(bot) for bot in bots]
                vars(package)["TOURNAMENT_STATE"] = tournament_state(names, numGames)

        def run_game(zombies: Iterable[Any]) -> Any:
            with self._entering(zombies) as bots:
                return play_game(bots)

        vars(package).update(runWebGui=run_tournament, runTournament=run_tournament, runGame=run_game)

    @contextmanager
    def _entering(self, zombies: Iterable[Any]) -> Iterator[list[Any]]:
        """Grades the program's own bots among these, but for any that was entered before with the same settings."""
        bots = list(zombies)
        self._entrants.extend(bots)
        own = [bot for bot in bots if not is_an_example(bot)]
        for bot in [bot for bot in own if _settings(bot) not in self._settings_entered]:
            self._settings_entered.add(_settings(bot))
            name = bot.__name__ if isinstance(bot, type) else name_in_a_tournament(bot)
            self._grade(name, bot, None if is_for_the_package(bot) else "it is entered, but has no `turn` method")
        yield bots
        # What a bot remembers of its games does not make it another bot.
        self._settings_entered.update(map(_settings, own))

    def _grade(self, name: str, bot: Any, problem: str | None = None) -> None:
        name = numbered(name, self._names)
        self._names.append(name)
        if name in self._task.done:
            return
        if len({*self._names, *self._task.done}) > MOST_BOTS:
            self._reporter.halt(f"it enters more than {MOST_BOTS} bots, and the rest are left out")

        seconds_to_load = self._reporter.seconds_left()
        self._reporter.stop()
        self._reporter.report("begun", name)
        self._reporter.report("graded", self._examine(bot) if problem is None else failed(problem))
        self._reporter.games_begun = 0
        self._reporter.start(seconds_to_load)

    def _examine(self, bot: Any) -> Row:
        try:
            exam = Exam(bot, self._task.conditions, self._reporter)
            with ExitStack() as meanwhile:
                exam.play(meanwhile)
        except BaseException as fault:
            return failed(fault, self._reporter.games_begun)
        return exam.row()


def _settings(bot: Any) -> str:
    """Text that differs if a bot's class or attributes do, or the global variables that its `turn` names."""
    try:
        shared = [bot.turn.__globals__.get(name) for name in bot.turn.__code__.co_names]
        return repr((id(type(bot)), vars(type(bot)), vars(bot), shared))
    except Exception:
        return str(id(bot))


def _early_end_in_words(ending: SystemExit | EOFError) -> str:
    what = "asked for input" if isinstance(ending, EOFError) else "exited"
    return f"it {what} before it had made or entered all its bots: {in_words(ending)}"


def _detach() -> None:
    """From here on nothing can be read or printed, and the process ends if its parent does."""
    pipe_from_the_parent = os.dup(0)

    def end_with_the_parent() -> None:
        os.read(pipe_from_the_parent, 1)
        os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard_stream in range(3):
        os.dup2(nothing, standard_stream)


def main() -> NoReturn:
    """Does the task that is in the working folder."""
    folder = Path.cwd()
    task: Task = pickle.loads((folder / TASK_FILE).read_bytes())
    reporter = Reporter(folder, task.conditions.turn_seconds)
    session = Session(task, reporter)

    # Both packages are imported before the program's folder is searched, where a classmate's file may have their name.
    import_module("numpy.random")
    with suppress(ImportError):
        session.stand_in_for_tournaments(import_module("zombiedice"))

    # The empty entry stands for the working folder, which `python file.py` does not search.
    sys.path[:] = [entry for entry in sys.path if entry]
    os.chdir(task.path.parent)
    _detach()
    try:
        with seeded(task.conditions.seed):
            session.run()
    except BaseException as fault:
        reporter.halt(in_words(fault))
    reporter.report("ended")
    # An ordinary exit would wait for the program's threads.
    os._exit(0)
