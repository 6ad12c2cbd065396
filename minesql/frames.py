"""Data frames on their way in and out. It is imported on demand, as pandas is slow to load."""

from __future__ import annotations

from collections.abc import Set
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy
import pandas
import pyarrow
import pyarrow.compute

from minesql.errors import DataError

_EXACT_IN_A_DOUBLE = 2**53
_COLLECTIONS = (list, tuple, range, Set, numpy.ndarray)


def as_frame(table: pyarrow.Table) -> pandas.DataFrame:
    """Lists become tuples, which pandas can group and sort; decimals numbers, and intervals Timedeltas."""
    columns = {}
    for at, name in enumerate(table.column_names):
        try:
            columns[at] = _as_series(table.column(at))
        except (ValueError, OverflowError) as failure:  # such as an infinite date
            raise DataError(f"pandas can't hold the column {name}: {failure}. Cast it to text.") from None
    return pandas.DataFrame(columns, copy=True).set_axis(table.column_names, axis="columns")


def _as_series(column: pyarrow.ChunkedArray) -> Any:
    of = column.type
    if pyarrow.types.is_map(of):
        return column.to_pandas(types_mapper=pandas.ArrowDtype)
    if pyarrow.types.is_nested(of):
        chunks = [numpy.empty(0, object), *map(_objects, column.chunks)]
        return pandas.Series(numpy.concatenate(chunks), dtype=object, copy=False)
    if pyarrow.types.is_interval(of):
        return pandas.Series(list(map(_frozen, column.to_pylist())))
    if pyarrow.types.is_decimal(of):
        # Through text, since Arrow's direct cast may miss the nearest double.
        with suppress(pyarrow.ArrowInvalid):  # whole numbers too large for 64 bits stay exact
            column = column.cast("string").cast("float64" if of.scale else "int64")
    if pyarrow.types.is_integer(column.type) and column.null_count:
        ends = pyarrow.compute.min_max(column).as_py().values()
        if any(
            abs(end or 0) > _EXACT_IN_A_DOUBLE for end in ends
        ):  # beside a NULL, they would become doubles
            return column.to_pandas(types_mapper=pandas.ArrowDtype)
    return column.to_pandas()


def _objects(array: pyarrow.Array) -> Any:
    """The values as Python's own, in a NumPy array. Equal items share one object."""
    of = array.type
    if pyarrow.types.is_list(of) or pyarrow.types.is_large_list(of):
        members, lengths = _objects(array.flatten()), array.value_lengths().fill_null(0).to_numpy()
        flat, ends = tuple(members.tolist()), lengths.cumsum(dtype="int64")
        spans = map(slice, (ends - lengths).tolist(), ends.tolist())
        tuples = numpy.fromiter(map(flat.__getitem__, spans), object, len(array))
        tuples[array.is_null().to_numpy(zero_copy_only=False)] = None
        return tuples
    if pyarrow.types.is_string(of) or pyarrow.types.is_integer(of):
        coded = array.dictionary_encode(null_encoding="encode")
        return numpy.fromiter(coded.dictionary.to_pylist(), object)[coded.indices.to_numpy()]
    return numpy.fromiter(map(_frozen, array.to_pylist()), object, len(array))


class _Struct(dict[str, Any]):
    """A dict that pandas can group and sort by."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.values()))

    def __lt__(self, other: _Struct) -> bool:
        return tuple(self.values()) < tuple(other.values())


def _frozen(value: Any) -> object:
    if isinstance(value, dict):
        return _Struct({name: _frozen(part) for name, part in value.items()})
    if isinstance(value, pyarrow.MonthDayNano):  # months vary in length, so no Timedelta can hold them
        length = {"days": value.days, "nanoseconds": value.nanoseconds}
        return (
            pandas.DateOffset(months=value.months, **length) if value.months else pandas.Timedelta(**length)
        )
    return tuple(map(_frozen, value)) if type(value) in (list, tuple) else value


def readable(frame: Any) -> Any:
    """A pandas or Polars frame, without the types of column that a database would refuse or misread."""
    if not isinstance(frame, pandas.DataFrame):
        return _readable_polars(frame)
    frame = frame.copy(deep=False)
    for at, (_, column) in enumerate(list(frame.items())):
        if (changed := _readable(column)) is not column:
            frame.isetitem(at, changed)
    return frame


def _readable_polars(frame: Any) -> Any:
    import polars

    # Polars would hand over Python's objects as their addresses.
    objects = frame.select(polars.col(polars.Object))
    listed = [(column.name, _listed(column.to_list())) for column in objects]
    return frame.with_columns(
        polars.Series(
            name, [cell if isinstance(cell, list) else _as_text(cell) for cell in cells], strict=False
        )
        for name, cells in listed
    )


def _readable(column: pandas.Series[Any]) -> Any:
    of = column.dtype
    if isinstance(of, pandas.SparseDtype):
        return _readable(pandas.Series(numpy.asarray(column), column.index))
    if isinstance(of, pandas.CategoricalDtype):
        categories = pandas.Series(of.categories)
        if (changed := _readable(categories)) is categories:
            return column
        return changed.reindex(column.cat.codes).set_axis(column.index)
    if isinstance(of, pandas.PeriodDtype):
        return column.dt.start_time
    if of.kind == "f" and getattr(of, "itemsize", 8) not in (4, 8):
        return column.astype("float64")
    if isinstance(of, numpy.dtype) and not of.isnative:
        return column.astype(of.newbyteorder())
    is_foreign = not type(of).__module__.startswith(("numpy", "pandas"))
    if isinstance(of, pandas.IntervalDtype) or of.kind == "c" or is_foreign or "decimal256" in of.name:
        return column.astype(str).astype(object).where(column.notna(), None)
    if of == numpy.dtype(object) and pandas.api.types.infer_dtype(column).startswith("mixed"):
        return pandas.Series(_listed(column.tolist()), column.index, dtype=object)
    return column


def _listed(cells: list[Any]) -> list[Any]:
    """Collections as lists of one type. A database would take any other for one text."""
    if not set(map(type, cells)) <= {list, type(None)}:
        cells = list(map(_as_list, cells))
    kinds = set(map(type, chain.from_iterable(cell for cell in cells if isinstance(cell, list))))
    if str in kinds and kinds - {str, type(None)}:
        return [[_as_text(each) for each in cell] if isinstance(cell, list) else cell for cell in cells]
    return cells


def _as_list(cell: Any) -> Any:
    if isinstance(cell, str | int) or not isinstance(cell, _COLLECTIONS):
        return cell
    if isinstance(cell, numpy.ndarray):
        return _as_list(cell.tolist()) if cell.dtype.kind in "OU" else cell
    return list(map(_as_list, sorted(cell, key=str) if isinstance(cell, Set) else cell))


def _as_text(member: Any) -> str | None:
    return None if pandas.isna(member) is True else str(member)
