"""Results as pandas frames. It is imported on demand, as pandas is slow to load."""

from contextlib import suppress

import pandas
import pyarrow


def as_frame(table: pyarrow.Table) -> pandas.DataFrame:
    """Decimals become numbers that pandas can compute with. Lists stay in Arrow's memory."""
    for index, field in enumerate(table.schema):
        if pyarrow.types.is_decimal(field.type):
            # Through text, since Arrow's direct cast may miss the nearest double.
            with suppress(pyarrow.ArrowInvalid):  # whole numbers too large for 64 bits stay exact
                numbers = table.column(index).cast("string").cast("float64" if field.type.scale else "int64")
                table = table.set_column(index, field.name, numbers)
    frame: pandas.DataFrame = table.to_pandas(types_mapper=_nested_type)
    return frame


def _nested_type(of: pyarrow.DataType) -> pandas.ArrowDtype | None:
    return pandas.ArrowDtype(of) if pyarrow.types.is_nested(of) else None
