"""Telling which of the things that a program has defined is its bot, where it enters none in a tournament.

A wrong guess would give a student the grade of a helper, so whatever is unclear is refused with its reason.
"""

import inspect
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ._native import StrategyError
from ._program import Program
from ._referee import is_for_the_package, name_in_a_tournament
from ._strategies import Strategy

# The manual's name for a bot that is a function.
USUAL_NAME = "play"
# A function whose name starts so tries a bot out. What it calls is no helper for that reason.
DRIVER_PREFIXES = ("main", "test")


def declared_value(program: Program) -> Any:
    """What the program calls `bot`, if that could be one and is not merely left over from a loop. Otherwise `None`."""
    value = program.names.get("bot")
    can_be_a_bot = is_for_the_package(value) or callable(value) or isinstance(value, Strategy)
    return value if can_be_a_bot and not program.only_loops_over("bot") else None


def declared_bot(value: Any) -> tuple[str, Any]:
    """The name and the bot, for what a program calls `bot`."""
    bot = _made(value) if inspect.isclass(value) else value
    return name_in_a_tournament(bot) if is_for_the_package(bot) else "bot", bot


def bots_defined_by(program: Program) -> list[tuple[str, Any]]:
    """The bots, with their names, of a program that has run."""
    all_classes = [value for value in program.names.values() if inspect.isclass(value)]
    classes = [kind for kind in all_classes if _is_a_class_of_bots(program, kind)]
    made = [value for value in _values_and_items(program.names) if _is_a_class_of_bots(program, type(value))]
    if classes or made:
        bots = _bots_of_classes(program, list(dict.fromkeys(classes)), list({id(bot): bot for bot in made}.values()))
        return [(name_in_a_tournament(bot), bot) for bot in bots]

    name = _name_of_the_function(program)
    _check_defaults_hold(program, name)
    if name != USUAL_NAME:
        _check_is_no_library(program, name)
    return [(name, program.names[name])]


def _bots_of_classes(program: Program, classes: list[type], made: list[Any]) -> list[Any]:
    """The bots that the program has made, if it has made one of each class, or else a bot of its only class."""
    public = [kind for kind in classes if not kind.__name__.startswith("_")] or classes
    if made and all(any(isinstance(bot, kind) for bot in made) for kind in public):
        return made
    if made or len(public) > 1:
        raise _unclear(kind.__name__ for kind in dict.fromkeys([*public, *map(type, made)]))
    _check_defaults_hold(program, public[0].__name__)
    _check_is_no_library(program, public[0].__name__)
    return [_made(public[0])]


def _name_of_the_function(program: Program) -> str:
    """The one function of a position that is no helper. A helper is what another definition uses."""
    callables = [name for name in program.bindings if _is_own_callable(program, name)]
    candidates = [name for name in callables if not name.startswith("_") and _takes_a_position(program.names[name])]
    candidates = [name for name in candidates if not name.startswith(DRIVER_PREFIXES)] or candidates
    if not candidates:
        raise StrategyError(
            "it has no bot: it enters none in a tournament, and defines no function of one position "
            "and no class for `zombiedice`"
        )

    users = [name for name in callables if not name.startswith(DRIVER_PREFIXES)]
    helpers = set().union(*map(program.used_by, users))
    unused = [name for name in candidates if name not in helpers]
    if USUAL_NAME in candidates:
        is_a_helper = any(USUAL_NAME in program.used_by(name) for name in candidates)
        if not is_a_helper and set(unused) <= {USUAL_NAME}:
            return USUAL_NAME
    # A function that the program calls, and that calls another candidate, may be only a test of that one.
    elif len(unused) == 1 and (len(candidates) == 1 or not program.calls_of(unused[0])):
        return unused[0]

    users_of_candidates = [name for name in users if program.used_by(name).intersection(candidates)]
    raise _unclear(dict.fromkeys([*candidates, *users_of_candidates]))


def _check_defaults_hold(program: Program, name: str) -> None:
    """Refuses a function or class that the program itself calls with more than a position or a name."""
    if any(len(call.args) + len(call.keywords) > 1 for call in program.calls_of(name)):
        raise StrategyError(f"it is unclear with which arguments `{name}` is its bot; set `bot` to the one to grade")


def _check_is_no_library(program: Program, name: str) -> None:
    """Refuses a function or class of a file that another one imports, and may use as a helper or with arguments."""
    if (importer := program.importer()) is not None:
        raise StrategyError(
            f"{importer.name} imports it, so it is unclear whether `{name}` is a bot; if it is, set `bot` to it"
        )


def _unclear(names: Iterable[str]) -> StrategyError:
    listed = " or ".join(f"`{name}`" for name in names)
    return StrategyError(f"it is unclear whether {listed} is its bot; set `bot` to the one to grade")


def _made(kind: type) -> Any:
    """A bot of the class. Those for `zombiedice` take their name first."""
    if _accepts(kind, kind.__name__) and (is_for_the_package(kind) or not _accepts(kind)):
        return kind(kind.__name__)
    if _accepts(kind):
        return kind()
    raise StrategyError(f"`{kind.__name__}` needs more arguments than a name; set `bot` to one that is made from it")


def _values_and_items(names: dict[str, Any]) -> list[Any]:
    """The global values, and what the lists, tuples and dicts among them hold."""
    values = list(names.values())
    items = [item for value in values if isinstance(value, list | tuple) for item in value]
    return values + items + [item for value in values if isinstance(value, dict) for item in value.values()]


def _is_a_class_of_bots(program: Program, kind: Any) -> bool:
    if not (is_for_the_package(kind) and _is_own(program, kind)):
        return False
    # A game of the student's own may have a `turn` too.
    has_an_imported_turn = any(base.__module__ != "__main__" and "turn" in vars(base) for base in kind.__mro__)
    uses_the_package = has_an_imported_turn or program.imports("zombiedice") or "zombiedice" in program.names
    return uses_the_package and _accepts(kind.turn, None, None)


def _is_own_callable(program: Program, name: str) -> bool:
    """What the program imports from a library is not its own, but what it makes with a library is."""
    value = program.names.get(name)
    return callable(value) and (not program.only_imports(name) or _is_own(program, value))


def _is_own(program: Program, value: Any) -> bool:
    """Whether it was defined in the program, or in a module that was found in the program's folder."""
    module_name = str(getattr(value, "__module__", None))
    if module_name == "__main__":
        return True
    file = getattr(sys.modules.get(module_name), "__file__", None)
    beside_the_program = Path(program.path.parent, *module_name.split("."))
    return file is not None and Path(file).with_suffix("") in (beside_the_program, beside_the_program / "__init__")


def _takes_a_position(value: Any) -> bool:
    return not inspect.isclass(value) and _accepts(value, None)


def _accepts(function: Any, *arguments: Any) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True
