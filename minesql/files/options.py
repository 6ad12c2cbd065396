"""What a reader is told about a file."""

import codecs
from dataclasses import dataclass
from typing import Any

from minesql.engines.workspace import Workspace
from minesql.errors import suggestion
from minesql.files.references import OWN_READERS, Reference
from minesql.language.fragment import Fragment


@dataclass(frozen=True)
class ReadOptions:
    """The names are read_csv's and read_xlsx's. None means that the file decides."""

    paths: tuple[str, ...]
    header: bool | None = None
    delim: str | None = None
    quote: str | None = None
    encoding: str = "utf-8"
    skip: int | None = None
    names: tuple[str, ...] = ()
    nullstr: tuple[str, ...] = ()
    dateformat: str | None = None
    decimal_separator: str | None = None
    all_varchar: bool = False
    filename: bool = False
    sheet: str | None = None
    range: str | None = None


_MOST_SKIPPED_LINES = 1_000_000
_SYNONYMS = {
    "sep": "delim",
    "delimiter": "delim",
    "column_names": "names",
    "date_format": "dateformat",
    "timestampformat": "dateformat",
    "timestamp_format": "dateformat",
}
_EXPECTED = {
    "header": "true or false",
    "delim": "one character, such as ';' or '\\t'",
    "quote": "one character, or ''",
    "encoding": "the name of a text encoding, such as 'utf-16', 'cp1252' or 'gbk'",
    "skip": f"a number of lines, up to {_MOST_SKIPPED_LINES:,}",
    "names": "a list of names",
    "nullstr": "text, or a list of texts",
    "dateformat": "a format such as '%d/%m/%Y'",
    "decimal_separator": "'.' or ','",
    "all_varchar": "true or false",
    "filename": "true or false",
    "sheet": "a sheet's name",
    "range": "cells such as 'B4:F200'",
}
_ACCEPTED = {
    "READ_BASKETS": ("header", "delim", "quote", "encoding", "skip", "sheet", "range"),
    "READ_SEQUENCES": ("header", "delim", "encoding", "skip"),
}


def read_options(reference: Reference, work: Workspace) -> ReadOptions | None:
    """None if the call is of DuckDB's reader, with an option that only DuckDB knows."""
    if reference.path is not None:
        return ReadOptions((reference.path,))
    first, *others = reference.arguments.listed("a file's name")
    accepted = _ACCEPTED.get(reference.reader or "", tuple(_EXPECTED))
    written: dict[str, Fragment] = {}
    for entry in others:
        name = entry.tokens[0].value.lower()
        name = _SYNONYMS.get(name, name)
        if name not in accepted and reference.reader not in OWN_READERS:
            work.notice(
                f"{reference.function} with the option {name} is left to DuckDB, which may retype items "
                "and drop rows. Give it the types of the item and key columns."
            )
            return None
        if name not in accepted or entry.word(1) not in ("=", ":=", "=>"):
            raise entry.error(
                f"{reference.function} takes name = value, with the names {', '.join(accepted)}."
                + ("" if name in accepted else suggestion(name, accepted))
            )
        if name in written:
            raise entry.error(f"The option {name} is given twice.")
        written[name] = entry[2:].required("a value")
    [(paths, *values)] = work.engine.run(
        f"SELECT {', '.join(v.text for v in (first, *written.values()))}"
    ).rows
    if not (paths := _texts(paths)):
        raise first.error("Expected a file's name in single quotes, or a list of them.")
    options = {name: _checked(name, value) for name, value in zip(written, values, strict=True)}
    for name, value in options.items():
        if value is None:
            raise written[name].error(f"{name} takes {_EXPECTED[name]}.")
    return ReadOptions(paths, **options)


def _checked(name: str, value: object) -> Any:
    """The value as ReadOptions holds it, or None if the option can't take it."""
    match name, value:
        case ("header" | "all_varchar" | "filename", 0 | 1):
            return bool(value)
        case ("delim", "\\t"):
            return "\t"
        case ("delim" | "quote", str(text)):
            return text if (len(text) == 1 and text not in "\r\n") or (name, text) == ("quote", "") else None
        case ("encoding", str(text)):
            try:
                "".encode(text)
            except (LookupError, ValueError):
                return None
            return codecs.lookup(text).name
        case ("skip", int(lines)) if 0 <= lines <= _MOST_SKIPPED_LINES:
            return lines
        case ("names" | "nullstr", _):
            return _texts(value) or None
        case ("decimal_separator", "." | ",") | ("dateformat" | "sheet" | "range", str()):
            return value
    return None


def _texts(value: object) -> tuple[str, ...]:
    members: list[Any] = value if isinstance(value, list) else [value]
    return tuple(members) if all(isinstance(member, str) for member in members) else ()
