"""Keeps an output from replacing an input."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlglot import TokenType, tokenize

from minesql.engines.base import Engine
from minesql.engines.registry import dialect_named
from minesql.errors import Error
from minesql.language.fragment import Fragment


def refuse_input(path: Path, inputs: Iterable[str | None]) -> None:
    for name in filter(None, inputs):
        if _is_same(path, name):
            raise Error(f"{path} is an input, which the result would replace. Write to another file.")


def inputs_of(script: Iterable[Fragment], engine: Engine) -> Iterator[str]:
    """The database's files, and any text that may be a file in the script, or in its views and macros."""
    yield from engine.files()
    if not dialect_named(engine.dialect).reads_files:
        return
    pending, definitions = list(script), engine.definitions()
    while pending:
        sql = pending.pop()
        yield from _paths(sql)
        names = {token.value.lower() for token in sql.tokens}
        pending += [Fragment.of(text, sql.dialect) for name, text in definitions if name.lower() in names]
        definitions = [(name, text) for name, text in definitions if name.lower() not in names]


def _paths(sql: Fragment) -> Iterator[str]:
    for at, token in enumerate(sql.tokens):
        is_read = sql.word(at - 1) in ("FROM", "JOIN") or sql.word(at - 2).startswith("READ_")
        if token.type.name.endswith("STRING") and not token.word:
            text = tokenize(token.value, sql.dialect)[0].text
        elif token.is_name and sql.word(at + 1) == ".":
            text = sql[at:].leading_name().text
        elif token.type == TokenType.IDENTIFIER:
            text = token.value
        else:
            continue
        yield (text := os.path.expanduser(text.removeprefix("file://")))  # noqa: PTH111
        if is_read and os.path.isdir(text):  # noqa: PTH112
            text = f"{glob.escape(text)}/**"
        if re.search(r"[*?[]", text) and (is_read or re.search(r"/|\.\w", text)):  # a lone * is seldom a path
            yield from glob.iglob(text, recursive=True)  # noqa: PTH207


def _is_same(path: Path, name: str) -> bool:
    try:
        return path.samefile(name) if path.exists() else path.resolve() == Path(name).resolve()
    except (OSError, ValueError):  # text that is no file's name
        return False
