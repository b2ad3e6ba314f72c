"""Many positions, in the shapes that people hold them in."""

from collections.abc import Mapping
from typing import Any

from ._native import BaseAdvisor, Batch, Position, PositionError


def as_batch(advisor: BaseAdvisor, positions: Any) -> Batch:
    if isinstance(positions, str | Position):
        raise TypeError("this takes many positions; put one in a list, or call `advise` or `should_roll`")
    names = _column_names(positions)
    if names is None:
        return Batch.of_each(advisor, [positions] if _is_one_row(positions) else positions)
    # A part of the position may have been made the index of a data frame.
    index = getattr(positions, "index", None)
    levels = [level for level in getattr(index, "names", ()) if level is not None and level not in names]
    all_names = [*names, *levels]

    def column(place: int) -> Any:
        name = all_names[place]
        return _cells(name, positions[name] if place < len(names) else positions.index.get_level_values(name))

    return Batch.of_columns(advisor, [str(name) for name in all_names], column)


def _column_names(positions: Any) -> list[Any] | None:
    if isinstance(positions, Mapping):
        return list(positions)
    if hasattr(positions, "iloc") and positions.ndim == 1:
        return None
    names = getattr(positions, "columns", getattr(getattr(positions, "dtype", None), "names", None))
    return None if names is None else list(names)


def _is_one_row(positions: Any) -> bool:
    """Whether it is a `Series` whose labels are the names of columns, and not those of positions."""
    labels = positions.index if hasattr(positions, "iloc") else ()
    return any(isinstance(label, str) and label.strip().lower().startswith(("score", "position")) for label in labels)


def _cells(name: Any, column: Any) -> Any:
    """An array of `uint32` where that loses nothing, since those are the quickest to read, and otherwise a list."""
    import numpy

    if isinstance(column, str) or not hasattr(column, "__len__"):
        raise PositionError(f"the column `{name}` must have a value for each position")
    if numpy.ma.is_masked(column):
        return column.tolist()
    if hasattr(column, "dtype") or all(type(cell) is int for cell in column):
        given = numpy.asarray(column)
        if given.ndim == 1 and given.dtype.kind in "iuf":
            with numpy.errstate(invalid="ignore"):
                numbers = given.astype(numpy.uint32)
            if (numbers == given).all():
                return numbers
    return list(column)
