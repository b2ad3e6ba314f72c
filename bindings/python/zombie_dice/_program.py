"""A student's Python file or notebook: running it as the main program, and what its syntax says of its names."""

import ast
import builtins
import json
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from ._native import StrategyError

# The functions of `zombiedice` by which a file enters its bots.
ENTRY_POINTS = ("runWebGui", "runTournament", "runGame")

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# A notebook's line for IPython or the shell, such as `%pip install zombiedice`.
_MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)


class Program:
    """The code of a file, as cells by the names that tracebacks give them. A Python file has one cell."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_a_notebook = path.suffix.lower() == ".ipynb"
        self._cells = _notebook_cells(path) if self._is_a_notebook else {str(path): _parsed(path.read_bytes(), path)}
        self._module = ModuleType("__main__")
        self._nodes = [node for cell in self._cells.values() for node in ast.walk(cell)]

        # For each global name, the statements that bind it.
        self.bindings: dict[str, list[ast.stmt]] = {}
        for cell in self._cells.values():
            for name, statement in _bindings(cell):
                self.bindings.setdefault(name, []).append(statement)

    @property
    def names(self) -> dict[str, Any]:
        """The program's global variables."""
        return vars(self._module)

    def run(self) -> None:
        """Runs it as `python file.py` would, in place of this process's own main program."""
        self.names.update(__file__=str(self.path), __builtins__=builtins)
        if self._is_a_notebook:
            self.names["display"] = print
        sys.modules["__main__"] = self._module
        sys.argv = [str(self.path)]
        sys.path.insert(0, str(self.path.parent))
        for name, cell in self._cells.items():
            exec(compile(cell, name, "exec", dont_inherit=True), self.names)

    def used_by(self, name: str) -> set[str]:
        """The other global names that this one is defined in terms of, directly or not."""
        reached = {name}
        waiting = [name]
        while waiting:
            for statement in self.bindings.get(waiting.pop(), []):
                new_names = _globals_read(statement) - reached
                reached |= new_names
                waiting.extend(new_names)
        return reached - {name}

    def calls_of(self, name: str) -> list[ast.Call]:
        """Each call of a function or class outside its own definition. `partial(name, ...)` counts as one."""
        within = {node for statement in self.bindings.get(name, []) for node in ast.walk(statement)}
        calls = [_as_direct_call(node) for node in self._nodes if isinstance(node, ast.Call) and node not in within]
        return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == name]

    def imports(self, package: str) -> bool:
        """Whether it has a statement that imports the package, or from it."""
        modules = [node.name for node in self._nodes if isinstance(node, ast.alias)]
        modules += [node.module or "" for node in self._nodes if isinstance(node, ast.ImportFrom)]
        return any(module.partition(".")[0] == package for module in modules)

    def only_imports(self, name: str) -> bool:
        """Whether a global name is bound by imports alone."""
        return all(isinstance(statement, ast.ImportFrom) for statement in self.bindings[name])

    def only_loops_over(self, name: str) -> bool:
        """Whether a global name is the variable of a loop, and is not otherwise bound."""
        loops = [node for node in self._nodes if isinstance(node, ast.For)]
        return name not in self.bindings and any(name in _names(loop.target, ast.Store) for loop in loops)

    def importer(self) -> Path | None:
        """Another Python file in the same folder that imports this one."""
        for file in sorted(self.path.parent.glob("*.py")):
            # A file that cannot be read or parsed imports nothing, and has a row of its own.
            with suppress(OSError, SyntaxError, ValueError):
                if file != self.path and file.is_file() and Program(file).imports(self.path.stem):
                    return file
        return None

    def has_an_entry(self) -> bool:
        """Whether it has code that would enter bots."""
        return _has_an_entry(self._nodes)

    def was_cut_short_by(self, ending: BaseException) -> bool:
        """Whether the code that an exception kept from running could have defined, changed or entered a bot."""
        frames = traceback.extract_tb(ending.__traceback__)
        stop = next(frame for frame in frames if frame.filename in self._cells)
        cell_names = list(self._cells)
        cells_left = [self._cells[name] for name in cell_names[cell_names.index(stop.filename) :]]
        stopped_cell = cells_left[0]
        last_line = stop.lineno or 0

        defined = [name for name, bound in self.bindings.items() if any(map(_defines_code, bound))]
        relevant = {"bot", *defined}.union(*map(self.used_by, defined))
        for cell in cells_left:
            first_line = last_line if cell is stopped_cell else 0
            if any(name in relevant and statement.lineno >= first_line for name, statement in _bindings(cell)):
                return True
            if _has_an_entry(node for node in ast.walk(cell) if getattr(node, "lineno", 0) > first_line):
                return True
        return False


def _parsed(source: str | bytes, name: str | Path) -> ast.Module:
    tree = compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    return tree


def _notebook_cells(path: Path) -> dict[str, ast.Module]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise StrategyError("it cannot be read as a Jupyter notebook") from None

    parsed = {}
    for number, source in enumerate(sources, 1):
        name = f"cell {number} of {path.name}"
        try:
            parsed[name] = _parsed(source, name)
        except SyntaxError:
            parsed[name] = _parsed(_MAGIC.sub(r"\1pass", source), name)
    return parsed


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """Each global name that is defined, assigned or imported by name, with the statement that does so."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _DEFINITIONS):
            yield child.name, child
        elif isinstance(child, ast.ImportFrom):
            yield from ((alias.asname or alias.name, child) for alias in child.names)
        elif isinstance(child, ast.Assign | ast.AnnAssign | ast.AugAssign):
            yield from ((name, child) for name in _names(child, ast.Store))
        else:
            yield from _bindings(child)


def _names(tree: ast.AST, context: type[ast.expr_context]) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, context)]


def _globals_read(statement: ast.stmt) -> set[str]:
    """A name that the statement itself binds, as a parameter or a variable, is taken for a local one."""
    nodes = list(ast.walk(statement))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    declared_global = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    local = parameters.union(_names(statement, ast.Store)) - declared_global
    return set(_names(statement, ast.Load)) - local


def _defines_code(statement: ast.stmt) -> bool:
    return any(isinstance(node, (*_DEFINITIONS, ast.Lambda)) for node in ast.walk(statement))


def _called_name(call: ast.Call) -> str | None:
    """The last part of the name that is called, so that `zombiedice.runGame` and `runGame` are the same."""
    return getattr(call.func, "attr", getattr(call.func, "id", None))


def _as_direct_call(call: ast.Call) -> ast.Call:
    """`partial(function, ...)` becomes the call that it leads to, in which `function` stands for the position."""
    if _called_name(call) == "partial" and call.args:
        return ast.Call(call.args[0], call.args, call.keywords)
    return call


def _has_an_entry(nodes: Iterable[ast.AST]) -> bool:
    return any(isinstance(node, ast.Call) and _called_name(node) in ENTRY_POINTS for node in nodes)
