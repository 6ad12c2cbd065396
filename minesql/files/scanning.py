"""Runs DuckDB's CSV reader on the plain copies of files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from minesql.errors import DataError, EngineError
from minesql.files.layout import ragged_message

_OWN_ERROR = "Malformed: "  # starts the errors that the templates raise


class MalformedFileError(DataError, EngineError):
    """Also an EngineError, since DuckDB's failure aborts an open transaction and that must be reported."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix="minesql_") as folder:
            yield Path(folder)
    except OSError as failure:
        raise DataError(
            f"Can't write a working copy of the file: {failure}. Point TMPDIR at a folder with room for it."
        ) from None


@contextmanager
def errors_explained(originals: dict[str, str]) -> Iterator[None]:
    """Rewords the reader's errors, which name the copy and advise dropping rows."""
    try:
        yield
    except EngineError as failure:
        message = str(failure)
        if "CSV" not in message and _OWN_ERROR not in message:
            raise
        path = next(
            (path for copy, path in originals.items() if copy in message), ", ".join(originals.values())
        )
        line = int(found[1]) if (found := re.search(r"Error on Line: (\d+)", message)) else None
        if line and (counts := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message)):
            explained = ragged_message(path, line, int(counts[1]), int(counts[2]))
        elif line and "unterminated quote" in message:
            explained = (
                f"Line {line:,} of {path} has a quote that isn't closed at the end of its field. Mend that "
                "line, or give the option quote = '' if quotes are part of the text."
            )
        else:
            explained = f"Can't read {path}: {message.split(_OWN_ERROR)[-1].partition('Possible')[0].strip()}"
        raise MalformedFileError(explained) from None
