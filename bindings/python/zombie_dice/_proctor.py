"""Running code that may never return, such as a student's."""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

Result = TypeVar("Result")

TICK_SECONDS = 0.02
# Code that is told to stop gets so long to do so.
GRACE_SECONDS = 0.3
THREAD_NAME = "zombie_dice bot"


class Halted(BaseException):
    """Raised within the code to end it. A bot's `except Exception` lets it through."""


class Proctor:
    """Does some work in a thread of its own, and gives it up once a call of the code under test has taken too long."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._called_at: float | None = None
        self._why_halted: str | None = None
        self._failure: BaseException | None = None
        self._thread: threading.Thread | None = None

    def call(self, code: Callable[..., Result], *arguments: Any) -> Result:
        """For the work: calls the code under test, against the clock."""
        self.start_the_clock()
        try:
            return code(*arguments)
        finally:
            self._called_at = None

    def start_the_clock(self) -> None:
        self.check()
        self._called_at = time.monotonic()

    def stop_the_clock(self) -> None:
        """For what the code under test asks of ours, which is not its own time."""
        self.check()
        self._called_at = None

    def check(self) -> None:
        """Code that has been halted and still calls back must be catching everything, so it is kept waiting."""
        thread = threading.current_thread()
        is_left_from_earlier_work = thread is not self._thread and thread.name == THREAD_NAME
        if self._why_halted is not None or is_left_from_earlier_work:
            threading.Event().wait()

    def halt(self, why: str) -> NoReturn:
        """For the work: ends itself, for this reason."""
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
                called_at = self._called_at
                if called_at is not None and time.monotonic() - called_at > self._patience:
                    self._why_halted = f"it never ended its turn: it was stopped after {self._patience:g} s"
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


def _interrupt(thread: threading.Thread) -> None:
    """A thread that sleeps, waits for input or catches everything is left behind, and ends with the process."""
    deadline = time.monotonic() + GRACE_SECONDS
    while thread.is_alive() and time.monotonic() < deadline:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Halted))
        thread.join(TICK_SECONDS)
