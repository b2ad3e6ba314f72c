"""What every result has in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

ASSUMPTION = (
    "This assumes that each function always gives the same answer to the same position. "
    "That was tested on a sample, and cannot be proven."
)


class Figures:
    """A result whose attributes are the keys that the command line prints with `--json`."""

    # The class of each key that holds an object, or a list of them.
    _parts: ClassVar[dict[str, type["Figures"]]] = {}

    def __init_subclass__(cls) -> None:
        # pandas gives a list of dataclasses a column for each field, and a list of other objects only one column.
        dataclass(cls, init=False, repr=False, eq=False, match_args=False)

    def __init__(self, keys: dict[str, Any], text: str | None = None) -> None:
        self._keys, self._text = keys, text
        vars(self).update(keys)
        for key, part in self._parts.items():
            setattr(self, key, _as_part(part, keys.get(key)))

    def to_dict(self) -> dict[str, Any]:
        """The same as plain data, in the shape of the command line's JSON."""
        from copy import deepcopy

        return deepcopy(self._keys)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={getattr(self, key)!r}' for key in self._keys)})"

    def __str__(self) -> str:
        return self._text or repr(self)

    def _repr_pretty_(self, printer: Any, _is_a_cycle: bool) -> None:
        printer.text(str(self))


def with_assumption(
    report: tuple[dict[str, Any], str], entries: Iterable[tuple[str, Any]]
) -> tuple[dict[str, Any], str]:
    """An exact report, with what it takes on trust if any of its strategies is a function."""
    if all(isinstance(strategy, str) for _, strategy in entries):
        return report
    keys, text = report
    return {**keys, "assumption": ASSUMPTION}, f"{text}\n{ASSUMPTION}"


def _as_part(part: type[Figures], value: Any) -> Any:
    if isinstance(value, list):
        return [_as_part(part, item) for item in value]
    return None if value is None else part(value)
