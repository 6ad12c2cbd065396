"""Chooses a file's format, and replaces the file only with a whole new one."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from minesql.errors import Error, suggestion

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx", "html")
_BY_EXTENSION = {f".{format}": format for format in FORMATS[1:]} | {
    ".txt": "table",
    ".ndjson": "jsonl",
    ".htm": "html",
}


def chosen_format(path: Path, format: str | None, *, option: str = "format=") -> str:
    """Also checks that the file has a folder to go in. `option` is how the user names a format."""
    format = format or _BY_EXTENSION.get(path.suffix.lower())
    if format is None:
        raise Error(f"End {path} in one of {', '.join(_BY_EXTENSION)}, or give {option}.")
    if format not in FORMATS:
        raise Error(f"The formats are {', '.join(FORMATS)}.{suggestion(str(format), FORMATS)}")
    if not path.resolve().parent.is_dir():
        raise Error(f"The folder of {path} doesn't exist.")
    return format


@contextmanager
def replacing(target: Path | None) -> Iterator[Path]:
    """A path to write to. Only once that has succeeded does it take the target's place, or get printed."""
    is_stream = target is None or (target.exists() and not target.is_file())
    final = None if target is None or is_stream else target.resolve()
    with TemporaryDirectory(prefix=".minesql_", dir=final.parent if final else None) as folder:
        written = Path(folder, "output")
        yield written
        if final:
            if final.exists():
                shutil.copymode(final, written)
            written.replace(final)
        else:
            with (
                written.open("rb") as source,
                target.open("wb") if target else nullcontext(sys.stdout.buffer) as stream,
            ):
                shutil.copyfileobj(source, stream)
                stream.flush()
