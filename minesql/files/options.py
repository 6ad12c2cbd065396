"""What a reader is told about a file."""

import codecs
from typing import Any, NamedTuple

from minesql.engines.workspace import Workspace
from minesql.errors import suggestion
from minesql.files.references import OWN_READERS, Reference, without_query
from minesql.language.fragment import Fragment


class ReadOptions(NamedTuple):
    """All names but by_value are read_csv's and read_xlsx's. None means that the file decides."""

    paths: tuple[str, ...]
    header: bool | None = None
    delim: str | None = None
    quote: str | None = None
    encoding: str = "utf-8"
    skip: int | None = None
    names: tuple[str, ...] = ()
    nullstr: tuple[str, ...] = ()
    by_value: tuple[str, ...] = ()
    dateformat: str | None = None
    decimal_separator: str | None = None
    all_varchar: bool = False
    filename: bool = False
    sheet: str | None = None
    range: str | None = None

    @property
    def shown(self) -> str:
        return ", ".join(map(without_query, self.paths))


_SYNONYMS = {"sep": "delim", "delimiter": "delim", "column_names": "names"}
_SYNONYMS |= dict.fromkeys(("date_format", "timestampformat", "timestamp_format"), "dateformat")
_FOR_LINES = ("header", "delim", "quote", "encoding", "skip", "sheet", "range")


def read_options(reference: Reference, work: Workspace) -> ReadOptions | None:
    """None if the call is of DuckDB's reader, with an option that only DuckDB knows."""
    if reference.path is not None:
        return ReadOptions((reference.path,))
    first, *others = reference.written[2:-1].listed("a file's name")
    accepted = _FOR_LINES if reference.reads_lines else ReadOptions._fields[1:]
    written: dict[str, Fragment] = {}
    for entry in others:
        name = _SYNONYMS.get(word := entry.tokens[0].value.lower(), word)
        if name not in accepted and reference.reader not in OWN_READERS:
            work.notice(
                f"{reference.function} with the option {name} is left to DuckDB, which may retype items "
                "and drop rows. Give it the types of the item and key columns."
            )
            return None
        if name not in accepted or name in written or entry.word(1) not in ("=", ":=", "=>"):
            hint = "" if name in accepted else suggestion(name, accepted)
            raise entry.error(
                f"{reference.function} takes name = value, once each: {', '.join(accepted)}.{hint}"
            )
        written[name] = entry[2:].required("a value")
    arguments = ", ".join(value.text for value in (first, *written.values()))
    [(paths, *values)] = work.engine.run(f"SELECT {arguments}").rows
    if not (paths := _texts(paths)):
        raise first.error("Expected a file's name in single quotes, or a list of them.")
    options = zip(written.items(), values, strict=True)
    return ReadOptions(paths, **{name: _checked(name, value, place) for (name, place), value in options})


def _checked(name: str, value: Any, place: Fragment) -> Any:
    """The value as ReadOptions holds it."""
    is_text = isinstance(value, str)
    if name in ("header", "all_varchar", "filename"):
        expected, is_fit, value = "true or false", value in (0, 1), bool(value)
    elif name in ("delim", "quote"):
        value = "\t" if value == "\\t" else value
        expected, is_fit = "one character", is_text and len(value) == 1 and value not in "\r\n"
        is_fit |= (name, value) == ("quote", "")
    elif name == "skip":
        expected, is_fit = "up to a million lines", isinstance(value, int) and 0 <= value <= 10**6
    elif name in ("names", "nullstr", "by_value"):
        expected, is_fit = "text, or a list of texts", bool(value := _texts(value))
    elif name == "decimal_separator":
        expected, is_fit = "'.' or ','", value in (".", ",")
    else:
        expected, is_fit = "text in single quotes", is_text
    if not is_fit:
        raise place.error(f"{name} takes {expected}.")
    try:
        return codecs.lookup(value).name if name == "encoding" and "a".encode(value) else value
    except (LookupError, ValueError):
        raise place.error("encoding takes the name of a text encoding, such as 'cp1252' or 'gbk'.") from None


def _texts(value: object) -> tuple[str, ...]:
    members: list[Any] = value if isinstance(value, list) else [value]
    return tuple(members) if all(isinstance(member, str) for member in members) else ()
