"""Grading a student's program in a process of its own, which is watched and, if need be, killed."""

import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from mmap import mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ._child import CLOCK_FILE, EVENTS_FILE, MARK, TASK_FILE, Task
from ._exam import Conditions, Row, failed
from ._proctor import TICK_SECONDS, Clock, out_of_time

# The package may be on this process's `sys.path` alone, so the child is told where it is.
_START = "import sys; sys.path.append(sys.argv[1]); from zombie_dice._child import main; main()"


class _Run(NamedTuple):
    """What one process did."""

    events: list[tuple[str, Any]]
    games_begun: int
    # The process's exit status, or `None` if it was killed for taking too long.
    status: int | None


def grade_program(path: Path, conditions: Conditions, tick: Callable[[int], None]) -> dict[str | None, Row]:
    """The row of each of a program's bots, by name. A problem of the program as a whole is under `None`.

    If a bot ends the process or has to be killed, the program is run again for its other bots.

    Args:
        path: The Python file or notebook.
        conditions: How to grade.
        tick: Called now and then with the number of games that the bot in play has begun.
    """
    if MARK in os.environ:
        # A program that grades itself, or the folder that it is in, would otherwise start processes for ever.
        raise SystemExit

    rows: dict[str | None, Row] = {}
    while True:
        run = _run(Task(path, _portable(conditions), [name for name in rows if name is not None]), tick)
        playing = None
        problem = None
        for event, content in run.events:
            if event == "begun":
                playing = content
            elif event == "graded":
                rows[playing] = content
                playing = None
            elif event == "halted":
                problem = content
            else:
                return rows

        rows[playing] = failed(problem or _why_it_ended(run, conditions, playing is not None), run.games_begun)
        if playing is None:
            return rows


def _portable(conditions: Conditions) -> Conditions:
    """The same without the caller's function for progress, which may not be one that can be pickled."""
    package_advisor = conditions.package_advisor and conditions.package_advisor._with_progress(False)()
    return replace(conditions, advisor=conditions.advisor._with_progress(False)(), package_advisor=package_advisor)


def _why_it_ended(run: _Run, conditions: Conditions, was_playing: bool) -> str:
    if run.status is None and was_playing:
        return out_of_time(conditions.turn_seconds)
    if run.status is None:
        return f"it never finished loading: it was stopped after {conditions.load_seconds:g} s"
    if run.status < 0:
        return f"its process was ended by a signal: {signal.strsignal(-run.status)}"
    return f"it ended its process, with the status {run.status}"


def _run(task: Task, tick: Callable[[int], None]) -> _Run:
    with TemporaryDirectory(prefix="zombie-dice-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / TASK_FILE).write_bytes(pickle.dumps(task))
        (folder / EVENTS_FILE).touch()
        (folder / CLOCK_FILE).write_bytes(bytes(Clock.BYTES))
        with (
            open(folder / CLOCK_FILE, "r+b") as file,
            mmap(file.fileno(), 0) as memory,
            closing(Clock(memory, task.conditions.turn_seconds)) as clock,
        ):
            clock.stop()
            with _started(folder, task.conditions.seed) as process:
                while process.poll() is None and clock.seconds_left() >= 0:
                    tick(clock.games_begun)
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(TICK_SECONDS)
                status = process.returncode
            games_begun = clock.games_begun

        # The last piece is empty, or is a line that was cut off.
        lines = (folder / EVENTS_FILE).read_text(encoding="ascii").split("\n")[:-1]
        return _Run([json.loads(line) for line in lines], games_begun, status)


@contextmanager
def _started(folder: Path, seed: int) -> Iterator[subprocess.Popen[bytes]]:
    """A child that does the task in this folder. Afterwards it is killed, with any processes that it has started."""
    environment = {
        **os.environ,
        MARK: "1",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, _python_path())),
        "PYTHONHASHSEED": str(seed % 2**32),
        "PYTHONIOENCODING": "utf-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        # A plot's window would wait to be closed.
        "MPLBACKEND": "agg",
    }
    command = [sys.executable, "-c", _START, str(Path(__file__).parents[1])]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, cwd=folder, env=environment, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)


def _python_path() -> list[str]:
    return [folder for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder]
