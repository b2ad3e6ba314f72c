"""Results with a row for each of many things. NumPy and pandas are slow to import, so that waits for their use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from . import _native

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

    from ._native import _Column


class Rows(dict[str, "NDArray[Any]"]):
    """Named columns of equal length. `rows["best"]` is one of them, as a NumPy array.

    It is a dict of the columns, which is what `pandas.DataFrame` and its like take, but its length is that of a column.
    """

    def __init__(self, columns: list[_Column]) -> None:
        import numpy

        for name, array, words in columns:
            # The array of a column of words has each one's place in its list, or -1 for none.
            self[name] = array if words is None else numpy.array([*words, ""])[array]

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return tuple(self.keys())

    def to_numpy(self) -> NDArray[Any]:
        """A structured array, with a field for each column."""
        import numpy

        array = numpy.empty(len(self), [(name, column.dtype) for name, column in self.items()])
        for name, column in self.items():
            array[name] = column
        return array

    def to_pandas(self) -> pandas.DataFrame:
        """A data frame. It needs pandas.

        Actions and kinds of move are categories, which are the same in every frame so that any two can be compared.
        Other words are strings.
        """
        try:
            import pandas
        except ImportError as missing:
            raise ImportError("data frames need pandas: `pip install pandas`, or call `to_numpy`") from missing

        categories = _native.categories()

        def column(name: str, array: NDArray[Any]) -> Any:
            if name in categories:
                return pandas.Categorical.from_codes(_places(array, categories[name]), pandas.Index(categories[name]))
            if array.dtype.kind == "U":
                return pandas.Series(array).mask(array == "")
            return array

        return pandas.DataFrame({name: column(name, array) for name, array in self.items()})

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"there is no column {name!r}; the columns are {', '.join(self)}")

    def __len__(self) -> int:
        return len(next(iter(self.values()), ()))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy()

    def __eq__(self, other: object) -> bool:
        import numpy

        if not isinstance(other, Rows):
            return False
        return self.columns == other.columns and all(
            numpy.array_equal(array, other[name], equal_nan=array.dtype.kind == other[name].dtype.kind == "f")
            for name, array in self.items()
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"<Rows: {len(self)} of {', '.join(self)}>"


def _places(array: NDArray[Any], words: list[str]) -> NDArray[Any]:
    """Each cell's place among the words, or -1 for an empty cell."""
    import numpy

    # A column with no rows comes as one of numbers.
    cells = array.astype(str, copy=False)
    return numpy.select([cells == word for word in words], list(range(len(words))), -1)


class HasRows:
    """A result that stands for its rows when it is asked for an array or a data frame."""

    @property
    def rows(self) -> Rows:
        raise NotImplementedError

    def to_numpy(self) -> NDArray[Any]:
        """Its `rows` as a structured array."""
        return self.rows.to_numpy()

    def to_pandas(self) -> pandas.DataFrame:
        """Its `rows` as a data frame. It needs pandas."""
        return self.rows.to_pandas()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy()
