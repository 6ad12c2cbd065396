"""Stores a result as a table. Its rows and its comment are stored together or not at all."""

from __future__ import annotations

from minesql.engines.base import Engine, Rows
from minesql.engines.registry import dialect_named
from minesql.engines.templates import quote_name
from minesql.engines.workspace import Table
from minesql.errors import Error, StatementError
from minesql.language.fragment import Fragment
from minesql.language.script import Embedded
from minesql.saved.comment import Comment


def save_result(engine: Engine, rows: Table, name: str, comment: Comment | None, *, replace: bool) -> None:
    table = engine.created_name(_table_name(name, engine.dialect), temporary=False)
    if not replace and engine.has_table(table):
        raise Error(f"The table {name} exists already. Choose another name, or pass replace=True.")
    with engine.atomic():
        engine.create_table(table, f"SELECT * FROM {rows}", replace=replace)
        if comment:
            engine.set_table_comment(table, comment.as_json())


def create_saved(engine: Engine, creation: Embedded, rows: Table, comment: Comment) -> Rows:
    """Runs CREATE TABLE ... AS MINE, given the rows that were mined."""
    assert creation.created_table is not None
    words = [token.word for token in creation.before.tokens]
    at = words.index("TABLE")
    table = engine.created_name(creation.created_table, temporary=bool({"TEMP", "TEMPORARY"} & {*words[:at]}))
    is_kept = creation.before.has_words(at + 1, "IF", "NOT", "EXISTS") and engine.has_table(table)
    with engine.atomic():
        answer = engine.run(creation.replaced_by(f"SELECT * FROM {rows}").text)
        if not is_kept:
            engine.set_table_comment(table, comment.as_json())
    return answer


def _table_name(name: str, dialect: str) -> str:
    """The name as SQL. One that SQL can read means what it would there, and any other is taken literally."""
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise Error("save() takes the table's name, such as 'rules' or 'reports.rules'.")
    try:
        written = Fragment.of(name, dialect)
    except StatementError:
        return quote_name(name, dialect)
    parts = written.split(".")
    if written.text != name or not all(len(part) == 1 and part.tokens[0].is_name for part in parts):
        return quote_name(name, dialect)
    # An engine may fold bare names, but not the quoted ones that reserved words need.
    fold = dialect_named(dialect).fold
    return ".".join(quote_name(fold(part.text), dialect) if part.word(0) else part.text for part in parts)
