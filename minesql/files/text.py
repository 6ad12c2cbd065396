"""Turns a file of any encoding, compression and line ends into a plain UTF-8 copy for DuckDB's reader."""

import glob
import io
import re
import unicodedata
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from minesql.engines.workspace import Workspace
from minesql.errors import DataError, suggestion
from minesql.files.options import ReadOptions
from minesql.files.references import Format, format_of
from minesql.files.sheets import sheet_as_csv

_CHUNK_CHARACTERS = 1 << 18
_DUCKDB_LINE_BYTES = 2_000_000
_LINE_OF_SPACES = re.compile(r"\n +(?=\n|$)")


def matching_files(patterns: tuple[str, ...], work: Workspace) -> list[str]:
    """DuckDB does the search, so that a connection's limits on file access hold for every reader."""
    files = []
    for pattern in patterns:
        path = Path(pattern)
        exact = work.engine.run(work.render("files/matches", pattern=glob.escape(pattern))).rows
        found = exact or work.engine.run(work.render("files/matches", pattern=pattern)).rows
        if not found:
            beside = [str(other) for other in path.parent.glob("*") if other.is_file()]
            raise DataError(f"No file matches {pattern}.{suggestion(str(path), beside)}")
        files += [name.removeprefix("./") for (name,) in found]
    return files


class Text:
    """A file's text, read once: `head` holds its first lines, and `copy_to` writes it all."""

    def __init__(self, path: str, options: ReadOptions, work: Workspace, *, is_sheet: bool = False) -> None:
        self.path = path
        self.is_sheet = is_sheet or format_of(path) == Format.SHEET
        self.longest_line = _DUCKDB_LINE_BYTES  # an upper bound, once the text is copied
        self._chunks = self._read(options, work)
        self.head = next(self._chunks, "")
        while self.head.count("\n") <= (options.skip or 0) + 1 and (chunk := next(self._chunks, "")):
            self.head += chunk
        if self.head.startswith("```"):
            raise DataError(f"{path} starts with a Markdown code fence. Remove its first and last lines.")
        if "\0" in self.head.partition("\n")[0]:
            raise self._encoding_error(options.encoding)

    def copy_to(self, folder: Path, skipped_lines: int) -> str:
        """Skipped lines become blank, in `head` too, so that DuckDB's errors give the true line numbers."""
        lines = self.head.split("\n", skipped_lines)
        self.head = "\n" * skipped_lines + "".join(lines[skipped_lines:])
        copy = folder / f"{uuid.uuid4().hex}.csv"
        with copy.open("x", encoding="utf-8", newline="") as file:
            file.write(self.head)
            file.writelines(self._chunks)
        return glob.escape(str(copy))

    def _read(self, options: ReadOptions, work: Workspace) -> Iterator[str]:
        encoding = "utf-8-sig" if options.encoding == "utf-8" or self.is_sheet else options.encoding
        try:
            with self._bytes(work) as raw:
                content = sheet_as_csv(raw.read(), self.path, options, work) if self.is_sheet else raw
                text = io.TextIOWrapper(content, encoding)
                while chunk := text.read(_CHUNK_CHARACTERS) + text.readline():
                    self.longest_line = max(self.longest_line, 4 * len(chunk))
                    yield _tidied(chunk)
        except UnicodeError:
            raise self._encoding_error(options.encoding) from None
        except OSError as failure:
            raise DataError(f"Can't read {self.path}: {failure.strerror or failure}") from None

    def _bytes(self, work: Workspace) -> BinaryIO:
        file: BinaryIO
        if "://" in self.path:
            [(content,)] = work.engine.run(work.render("files/content", path=self.path)).rows
            file = io.BytesIO(content)
        else:
            file = Path(self.path).open("rb")  # noqa: SIM115
        if compression := {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}.get(Path(self.path).suffix.lower()):
            import pyarrow

            file = pyarrow.input_stream(file, compression)
        return file

    def _encoding_error(self, encoding: str) -> DataError:
        return DataError(
            f"The encoding of {self.path} isn't {encoding.upper()}. Name it with the encoding option, as in "
            f"read_table('{self.path}', encoding = 'cp1252'). Windows saves 'cp1252' in Western Europe and "
            "America, 'gbk' in China, 'shift_jis' in Japan, and 'utf-16' as Unicode Text."
        )


def _tidied(chunk: str) -> str:
    """Gives one spelling to text that looks the same: accents, no-break spaces and blank lines."""
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFC", chunk).replace("\N{NO-BREAK SPACE}", " ")
    return _LINE_OF_SPACES.sub("\n", "\n" + chunk)[1:]
