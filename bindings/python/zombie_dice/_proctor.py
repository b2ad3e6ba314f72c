"""Timing code that may never return, such as a student's."""

import ctypes
import math
import threading
import time
from collections.abc import Callable
from mmap import mmap
from typing import Any, NoReturn, TypeVar

Result = TypeVar("Result")

TICK_SECONDS = 0.02
# Code that is told to stop gets so long to do so.
GRACE_SECONDS = 0.3
THREAD_NAME = "zombie_dice bot"


class Halted(BaseException):
    """Raised within the code to end it. A bot's `except Exception` lets it through."""


class Clock:
    """The deadline of the bot's code that is running, and the number of games that the bot has begun.

    Both are kept in `memory`, so that another thread can watch them, or another process if the memory is shared.
    """

    BYTES = 16
    _DEADLINE = 0
    _GAMES_BEGUN = 1

    def __init__(self, memory: bytearray | mmap, turn_seconds: float) -> None:
        self._numbers = memoryview(memory).cast("d")
        self._turn_seconds = turn_seconds

    @property
    def games_begun(self) -> int:
        return int(self._numbers[self._GAMES_BEGUN])

    @games_begun.setter
    def games_begun(self, games: int) -> None:
        self._numbers[self._GAMES_BEGUN] = games

    def call(self, code: Callable[..., Result], *arguments: Any) -> Result:
        """Calls the bot's code, against the clock."""
        self.start()
        try:
            return code(*arguments)
        finally:
            self._numbers[self._DEADLINE] = math.inf

    def start(self, seconds: float | None = None) -> None:
        """Gives the bot's code so long from now, or else the time for a turn."""
        self.check()
        self._numbers[self._DEADLINE] = time.monotonic() + (self._turn_seconds if seconds is None else seconds)

    def stop(self) -> None:
        """Lifts the deadline, for work of ours that is not the bot's own time."""
        self.check()
        self._numbers[self._DEADLINE] = math.inf

    def seconds_left(self) -> float:
        now = time.monotonic()
        return self._numbers[self._DEADLINE] - now

    def check(self) -> None:
        """Lets a subclass hold back code that has been halted."""

    def halt(self, why: str) -> NoReturn:
        """Ends the bot's games from within its own code, for this reason."""
        raise NotImplementedError

    def close(self) -> None:
        """Lets go of the memory, which a shared map needs before it can be closed."""
        self._numbers.release()


class Proctor(Clock):
    """Does some work in a thread of its own, and gives it up once a call of the bot's code has taken too long."""

    def __init__(self, turn_seconds: float) -> None:
        super().__init__(bytearray(self.BYTES), turn_seconds)
        self._why_halted: str | None = None
        self._failure: BaseException | None = None
        self._thread: threading.Thread | None = None
        self._numbers[self._DEADLINE] = math.inf

    def check(self) -> None:
        """Code that has been halted and still calls back must be catching everything, so it is kept waiting."""
        thread = threading.current_thread()
        is_left_from_earlier_work = thread is not self._thread and thread.name == THREAD_NAME
        if self._why_halted is not None or is_left_from_earlier_work:
            threading.Event().wait()

    def halt(self, why: str) -> NoReturn:
        self._why_halted = why
        raise Halted

    def run(self, work: Callable[[], None], tick: Callable[[], None]) -> str | BaseException | None:
        """Does the work, calling `tick` on this thread now and then. Returns what went wrong, if anything."""
        thread = self._thread = threading.Thread(target=self._do, args=[work], name=THREAD_NAME, daemon=True)
        thread.start()
        try:
            while thread.is_alive() and self._why_halted is None:
                thread.join(TICK_SECONDS)
                tick()
                if self.seconds_left() < 0:
                    self._why_halted = out_of_time(self._turn_seconds)
        finally:
            if thread.is_alive():
                self._why_halted = self._why_halted or "it was interrupted"
                _interrupt(thread)
        return self._why_halted or self._failure

    def _do(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as failure:
            self._failure = failure


def out_of_time(turn_seconds: float) -> str:
    """The problem of a bot that has missed its deadline."""
    return f"it never ended its turn: it was stopped after {turn_seconds:g} s"


def _interrupt(thread: threading.Thread) -> None:
    """A thread that sleeps, waits for input or catches everything is left behind, and ends with the process."""
    deadline = time.monotonic() + GRACE_SECONDS
    while thread.is_alive() and time.monotonic() < deadline:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Halted))
        thread.join(TICK_SECONDS)
