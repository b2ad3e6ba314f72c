"""The files in a folder of students' work."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._native import StrategyError

PROGRAM_SUFFIXES = (".py", ".pyw", ".ipynb")
STRATEGY_SUFFIX = ".toml"


@dataclass(frozen=True)
class Stray:
    """Something in the folder that cannot be graded."""

    problem: str


def is_program(bot: Any) -> bool:
    """Whether it is the path of a Python file or a notebook."""
    return isinstance(bot, str | os.PathLike) and Path(bot).suffix.lower() in PROGRAM_SUFFIXES


def submissions_in(folder: Path) -> list[tuple[str, Path | Stray]]:
    """What the folder and its subfolders hold, each with its path from there, in the order of those paths."""
    found = list(_contents([folder.resolve()], ""))
    if not found:
        raise StrategyError(f"the folder {folder} has no file to grade")
    return found


def _contents(folders: list[Path], prefix: str) -> Iterator[tuple[str, Path | Stray]]:
    """The contents of the last of `folders`. The others are those that it is within."""
    for path in sorted(folders[-1].iterdir()):
        name = prefix + path.name
        if path.name.startswith(("_", ".")) and path.name != "__main__.py":
            continue
        try:
            if path.is_dir():
                yield from _subfolder(folders, path.resolve(), name)
            else:
                yield name, _submission(path)
        except OSError as fault:
            yield name, Stray(f"it cannot be read: {fault.strerror}")


def _subfolder(outer_folders: list[Path], folder: Path, name: str) -> list[tuple[str, Path | Stray]]:
    if folder in outer_folders:
        return [(name, Stray("it is a link to a folder that it is in"))]
    if (folder / "pyvenv.cfg").exists():
        return [(name, Stray("it is a virtual environment"))]
    found = list(_contents([*outer_folders, folder], f"{name}/"))
    return found or [(name, Stray("it is a folder with no file to grade"))]


def _submission(path: Path) -> Path | Stray:
    if not path.is_file():
        return Stray("it is a broken link, or is no ordinary file")
    if is_program(path) or path.suffix.lower() == STRATEGY_SUFFIX:
        return path
    return Stray("it is no Python file (.py), notebook (.ipynb) or strategy file (.toml)")
