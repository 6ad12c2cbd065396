"""Writes a result to standard output or a file."""

from __future__ import annotations

import io
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from minesql.cli.export import export, write_workbook
from minesql.connection import Connection
from minesql.result import Result

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx", "html")
_BY_EXTENSION = {f".{format}": format for format in FORMATS[1:]} | {
    ".txt": "table",
    ".ndjson": "jsonl",
    ".htm": "html",
}


@dataclass(frozen=True)
class Output:
    format: str
    path: Path | None

    @classmethod
    def chosen(cls, format: str | None, path: Path | None, inputs: Iterable[str | None]) -> Output:
        """Checks what can be checked before a long job starts."""
        if path is None or str(path) == "-":
            if format in ("parquet", "xlsx"):
                raise click.UsageError(f"--format {format} needs a file: add -o.")
            return cls(format or "table", None)
        format = format or _BY_EXTENSION.get(path.suffix.lower())
        if format is None:
            raise click.UsageError(f"End {path} in one of {', '.join(_BY_EXTENSION)}, or give --format.")
        if format == "html":
            from minesql.display.plots import require_plot_extra

            require_plot_extra()
        if not path.resolve().parent.is_dir():
            raise click.UsageError(f"The folder of {path} doesn't exist.")
        if any(name and Path(name).resolve() == path.resolve() for name in inputs):
            raise click.UsageError(f"{path} is an input of this command. Write to another file.")
        return cls(format, path)

    @property
    def is_for_reading(self) -> bool:
        return self.format == "table" and self.path is None

    def write(self, result: Result, db: Connection) -> None:
        if self.is_for_reading:
            from minesql.display.text import print_result

            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="backslashreplace")
            print_result(result, sys.stdout)
            sys.stdout.flush()
        elif result.columns:
            with replacing(self.path) as path:
                self._write_file(result, db, path)
        elif self.path:
            raise click.ClickException(f"The last statement gave no table, so {self.path} wasn't written.")

    def _write_file(self, result: Result, db: Connection, path: Path) -> None:
        if self.format == "table":
            from minesql.display.text import print_result

            with path.open("w", encoding="utf-8") as file:
                print_result(result, file)
        elif self.format == "html":
            from minesql.display.report import write_report

            write_report(result, path)
        elif self.format == "xlsx":
            write_workbook(result, path)
        else:
            export(result, db, self.format, path)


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
            with written.open("rb") as source, click.open_file(str(target or "-"), "wb") as stream:
                shutil.copyfileobj(source, stream)
                stream.flush()
