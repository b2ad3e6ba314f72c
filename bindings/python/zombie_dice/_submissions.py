"""Finding the bots in a folder, and the bot in a Python file."""

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ._native import StrategyError
from ._referee import is_for_the_package

# A file for `zombiedice` usually ends by calling one of these, which would wait for a browser or play for minutes.
TOURNAMENT_STARTERS = ("runWebGui", "runTournament")


def files_in(folder: Path) -> list[Path]:
    """Its Python files and strategy files, by name. One that starts with `_` or `.` is passed over."""
    files = [file for file in folder.resolve().iterdir() if file.suffix.lower() in (".py", ".toml")]
    files = sorted(file for file in files if not file.name.startswith(("_", ".")))
    if not files:
        raise StrategyError(f"the folder {folder} has no `.py` or `.toml` file")
    return files


def is_python_file(bot: Any) -> bool:
    return isinstance(bot, str | os.PathLike) and Path(bot).suffix.lower() == ".py"


def bot_in(path: Path) -> Any:
    """Runs the file. Its bot is what it calls `bot`, or else its one class with a `turn`, or else its one function."""
    entrants: list[Any] = []
    with _without_tournaments(path, entrants):
        module = _imported(path)

    names = vars(module)
    if is_for_the_package(names.get("bot")) or callable(names.get("bot")):
        return _made(names["bot"], path.stem) if inspect.isclass(names["bot"]) else names["bot"]

    own = [value for name, value in names.items() if not name.startswith("_") and _is_defined_in(module, value)]
    classes = [value for value in own if inspect.isclass(value) and is_for_the_package(value)]
    if len(classes) == 1:
        ready_made = [value for value in [*entrants, *names.values()] if type(value) is classes[0]]
        return ready_made[0] if ready_made else _made(classes[0], path.stem)

    functions = [value for value in own if inspect.isfunction(value)]
    if len(functions) == 1 and not classes:
        return functions[0]
    found = ", ".join(f"`{value.__name__}`" for value in classes or functions) or "nothing"
    raise StrategyError(f"{path.name} defines {found} that could be its bot; set `bot` to the one to grade")


def _imported(path: Path) -> ModuleType:
    name = f"_zombie_dice_bot_{len(sys.modules)}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _is_defined_in(module: ModuleType, value: Any) -> bool:
    return getattr(value, "__module__", None) == module.__name__


def _made(kind: type, name: str) -> Any:
    """That package's bots take their name first."""
    return kind(name) if inspect.signature(kind).parameters else kind()


@contextmanager
def _without_tournaments(path: Path, entrants: list[Any]) -> Iterator[None]:
    """Meanwhile, starting a tournament only notes its entrants. The working folder is kept."""
    if b"zombiedice" not in path.read_bytes():
        yield
        return

    folder = os.getcwd()
    engine = import_module("zombiedice")
    os.chdir(folder)

    def note(zombies: Any, numGames: int = 0) -> None:
        entrants.extend(zombies)

    starters = {name: getattr(engine, name) for name in TOURNAMENT_STARTERS}
    vars(engine).update(dict.fromkeys(starters, note))
    try:
        yield
    finally:
        vars(engine).update(starters)
