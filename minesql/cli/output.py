"""Writes a result to standard output or a file."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from minesql.errors import Error
from minesql.export.files import chosen_format, replacing
from minesql.export.inputs import refuse_input
from minesql.result import Result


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
        with _as_wrong_usage():
            output = cls(chosen_format(path, format, option="--format"), path)
        if output.format == "html":
            from minesql.display.plots import require_plot_extra

            require_plot_extra()
        output.spare(inputs)
        return output

    def spare(self, inputs: Iterable[str | None]) -> None:
        if self.path:
            with _as_wrong_usage():
                refuse_input(self.path, inputs)

    @property
    def is_for_reading(self) -> bool:
        return self.format == "table" and self.path is None

    def write(self, result: Result) -> None:
        if self.is_for_reading:
            from minesql.display.text import print_result

            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="backslashreplace")
            print_result(result, sys.stdout)
            sys.stdout.flush()
        elif self.path:
            result.write(self.path, self.format)
        elif result.columns:
            with replacing(None) as path:
                result.write(path, self.format)


@contextmanager
def _as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except Error as failure:
        raise click.UsageError(str(failure)) from None
