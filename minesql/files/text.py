"""Turns a file of any encoding, compression and line ends into a plain UTF-8 copy for DuckDB's reader."""

import glob
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Workspace
from minesql.errors import DataError, suggestion
from minesql.files.options import ReadOptions
from minesql.files.references import format_of, without_query
from minesql.files.sheets import sheet_as_csv

FILES = SqlFile("files/tables")
_CHUNK_CHARACTERS = 1 << 18
_LINE_OF_SPACES = re.compile(r"\n +(?=\n|$)")
_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_OTHER_FORMATS = {
    r"(?i)(\s*%.*\n)*\s*@relation\s": "in Weka's ARFF format",
    r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<log[\s>]": "an XES event log",
    r"(?i)\s*<(\?xml|!doctype|html)": "XML or HTML",
    r"PK\x03\x04": "a ZIP archive or a workbook",
    r"```": "wrapped in a Markdown code fence",
}


def matching_files(patterns: tuple[str, ...], work: Workspace) -> list[str]:
    """DuckDB does the search, so that a connection's limits on file access hold for every reader."""
    files = []
    for pattern in patterns:
        if "://" in pattern and "*" not in without_query(pattern):
            files.append(pattern)
            continue
        found = work.need(FILES.matches(pattern=escaped(pattern)))
        found = found or work.need(FILES.matches(pattern=pattern))
        if not found:
            beside = [str(other) for other in Path(pattern).parent.glob("*") if other.is_file()]
            raise DataError(f"No file matches {pattern}.{suggestion(str(Path(pattern)), beside)}")
        files += [name.removeprefix("./") for (name,) in found]
    return files


def escaped(path: str) -> str:
    return path if "://" in path else glob.escape(path)


class Copies:
    """Plain UTF-8 files named 0.csv, 1.csv and so on."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.longest_line = folder, 2_000_000  # an upper bound, in bytes
        self.patterns: list[str] = []

    def add(self, chunks: Iterable[str]) -> None:
        path = self.folder / f"{len(self.patterns)}.csv"
        self.patterns.append(escaped(str(path)))
        with path.open("x", encoding="utf-8", newline="") as file:
            self.longest_line = max(self.longest_line, 4 * max(map(file.write, chunks), default=0))


@contextmanager
def working_copies() -> Iterator[Copies]:
    try:
        with TemporaryDirectory(prefix="minesql_") as folder:
            yield Copies(Path(folder))
    except OSError as failure:
        raise DataError(
            f"Can't write a working copy: {failure}. Point TMPDIR at a folder with room."
        ) from None


class Text:
    """A file's text, read once: `head` holds its first lines, and `chunks` gives it all."""

    def __init__(self, path: str, options: ReadOptions, work: Workspace, *, is_sheet: bool = False) -> None:
        self.path = without_query(path)  # for messages, which mustn't show a URL's signature
        self.is_sheet = is_sheet or format_of(path) == "sheet"
        self._rest = self._read(path, options, work)
        self.head = next(self._rest, "")
        while self.head.count("\n") <= (options.skip or 0) + 1 and (chunk := next(self._rest, "")):
            self.head += chunk

    def chunks(self, skipped_lines: int) -> Iterator[str]:
        """Skipped lines become blank, so that errors give the true line numbers."""
        yield "\n" * skipped_lines + "".join(self.head.split("\n", skipped_lines)[skipped_lines:])
        yield from self._rest

    def _read(self, path: str, options: ReadOptions, work: Workspace) -> Iterator[str]:
        encoding = "utf-8-sig" if options.encoding == "utf-8" or self.is_sheet else options.encoding
        try:
            with self._bytes(path, work) as raw:
                content = sheet_as_csv(raw.read(), self.path, options, work) if self.is_sheet else raw
                buffered = io.BufferedReader(content)
                for start, name in _OTHER_FORMATS.items() if options.skip is None else ():
                    if re.match(start, buffered.peek().decode("utf-8-sig", "replace")):
                        raise DataError(f"{self.path} is {name}. Save its table as CSV.")
                text = io.TextIOWrapper(buffered, encoding)
                while chunk := text.read(_CHUNK_CHARACTERS) + text.readline():
                    if "\0" in chunk.partition("\n")[0]:
                        raise UnicodeError  # UTF-16 without its mark is valid UTF-8
                    if not chunk.isascii():  # one spelling for text that looks the same
                        chunk = unicodedata.normalize("NFC", chunk).replace("\xa0", " ").replace("\ufeff", "")
                    yield _LINE_OF_SPACES.sub("\n", "\n" + chunk)[1:]
        except UnicodeError:
            raise DataError(
                f"The encoding of {self.path} isn't {options.encoding.upper()}. Name it, as in read_table("
                f"'{self.path}', encoding = 'cp1252'). Windows saves 'cp1252' in Western Europe and America, "
                "'gbk' in China, 'shift_jis' in Japan, and 'utf-16' as Unicode Text."
            ) from None
        except OSError as failure:
            raise DataError(f"Can't read {self.path}: {failure.strerror or failure}") from None

    def _bytes(self, path: str, work: Workspace) -> Any:
        remote = io.BytesIO(work.need(FILES.content(url=path))[0][0]) if "://" in path else None
        if compression := _COMPRESSIONS.get(Path(self.path).suffix.lower()):
            import pyarrow

            return pyarrow.input_stream(remote or Path(path), compression)
        return remote or Path(path).open("rb")
