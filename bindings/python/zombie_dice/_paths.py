"""Relative paths as the user meant them.

Importing the `zombiedice` package changes the working folder to its own, where none of the user's files are.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ._native import StrategyError
from ._types import FilePath


class _ImportWatcher:
    """A finder of modules that finds none, but notes the working folder when `zombiedice` is about to be imported."""

    folder: str | None = None

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "zombiedice" and name not in sys.modules:
            with suppress(OSError):
                self.folder = os.getcwd()


_WATCHER = _ImportWatcher()
sys.meta_path.insert(0, _WATCHER)


def as_meant(strategy: str) -> str:
    """A strategy's name, in which each file can be found from the present working folder."""
    if (whole := path_as_meant(strategy, os.path.isfile)) != strategy:
        return whole
    return ",".join(path_as_meant(part, os.path.isfile) for part in strategy.split(","))


def path_as_meant(path: FilePath, is_there: Callable[[Path], bool] = os.path.exists) -> str:
    """The whole path of a file or folder that was in the user's working folder. Any other is left as it is."""
    name = os.fspath(path)
    if not name.strip():
        return name
    places = (Path(folder, name.strip()) for folder in _folders_left())
    found = {os.path.realpath(place) for place in places if is_there(place)}
    if len(found) > 1:
        raise StrategyError(f"`{name}` could be {' or '.join(sorted(found))}; give its whole path")
    return found.pop() if found else name


def new_path_as_meant(path: FilePath) -> Path:
    """Where a file of this name is to be written, which is never among the files of `zombiedice` by accident."""
    likeliest_folder = next(iter(_folders_left()), "")
    return Path(likeliest_folder, path)


def _folders_left() -> list[str]:
    """The folders that importing `zombiedice` may have left, likeliest first. There are none unless it has."""
    package_file = getattr(sys.modules.get("zombiedice"), "__file__", None)
    if package_file is None or not Path(package_file).parent.samefile(os.curdir):
        return []
    if _WATCHER.folder is not None:
        return [_WATCHER.folder]
    # The folder was left before this package could note it, but the imports, the shell and the script still tell of it.
    clues = [*_working_folders_searched()[-1:], os.environ.get("PWD"), sys.path[0]]
    return [folder for folder in clues if folder]


def _working_folders_searched() -> list[str]:
    """At a prompt or in a notebook each import looks in the working folder, and Python remembers those in order."""
    if "" not in sys.path:
        return []
    # The other folders that Python remembers are those of `sys.path`, and the packages within them.
    libraries = [os.path.abspath(folder) for folder in sys.path if folder]
    remembered = [Path(folder) for folder in sys.path_importer_cache if os.path.isdir(folder)]
    return [
        str(folder)
        for folder in remembered
        if not any(map(folder.is_relative_to, libraries)) and not (folder / "__init__.py").exists()
    ]
