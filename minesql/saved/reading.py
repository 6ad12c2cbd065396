"""Reads a table of patterns back: one that minesql saved, or any other with the right columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from minesql.engines.base import Column, Family, Type
from minesql.engines.templates import name_parts
from minesql.engines.workspace import Workspace
from minesql.errors import DataError, StatementError
from minesql.items.recall import FittedValues
from minesql.language.clauses import CLAUSES, split_clauses
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Expression
from minesql.language.statement import Evaluate, Kind, Statement
from minesql.patterns.kinds import KINDS
from minesql.saved.comment import Comment, parse_comment


@dataclass(frozen=True)
class Saved:
    name: str  # as the statement wrote it
    query: str
    kind: Kind
    columns: dict[str, Column]  # by lower-case name
    comment: Comment | None
    shared_keys: dict[str, str]  # the statement's partition keys (p0, ...) that are columns here too

    @property
    def lists(self) -> tuple[str, ...]:
        return KINDS[self.kind].defining_lists

    @property
    def fitted(self) -> FittedValues:
        return self.comment.fitted if self.comment else {}

    @property
    def has_text_labels(self) -> bool:
        """Whether they are text, or may be: JSON doesn't say."""
        of = self.columns[self.lists[0]].type
        while of.element:
            of = of.element
        return of.family == Family.TEXT or of.sql.lower() == "jsonb"

    def check_labels(self, given: Type) -> None:
        """Refuses items of another type, of which none could match."""
        for name in self.lists:
            saved = self.columns[name].type
            for _ in range(2 if self.kind.is_sequential else 1):
                if saved.element is None:
                    if self.kind.is_sequential and saved.sql.lower() == "jsonb":
                        return
                    shape = "lists of lists of items" if self.kind.is_sequential else "lists of items"
                    raise DataError(
                        f"{self.name}.{name} is {self.columns[name].type.sql}, but {self.kind} need {shape}. "
                        "Cast the column."
                    )
                saved = saved.element
            if (Family.TEXT if saved.family == Family.ENUM else saved.family) != given.family:
                raise DataError(
                    f"The items in {self.name} are {saved.sql}, but OF gives {given.sql}. Write OF as it was "
                    f"when they were mined, or convert it, as in OF CAST(product AS {saved.sql})."
                )


def open_saved(table: str, statement: Statement, work: Workspace) -> Saved:
    query = statement.in_scope(f"SELECT * FROM {table}")
    columns = {column.name.lower(): column for column in work.describe(query)}
    is_table = not _names_a_query(table, statement.with_clauses, work.dialect)
    comment = parse_comment(work.engine.table_comment(table), table) if is_table else None
    kind = comment.kind if comment else _kind_by_columns(columns, statement)
    if missing := [name for name in KINDS[kind].defining_lists if name not in columns]:
        raise DataError(
            f"{table} has no column {' or '.join(missing)}, so it doesn't say which {kind.lower()} it holds. "
            "Save the patterns with RETURNING *, or rename the column."
        )
    keys = {f"p{index}": _column_of(key, columns) for index, key in enumerate(statement.partition_by)}
    shared = {key: name for key, name in keys.items() if name in columns}
    if comment:
        _check_fitted_partitions(table, comment, list(shared.values()), len(keys))
        if _forgets_target(comment, statement, work.dialect):
            work.notice(
                f"The rules in {table} were mined with a TARGET. Repeat it here, or their consequents will "
                "count 0."
            )
    return Saved(table, query, kind, columns, comment, shared)


def _column_of(key: Expression, columns: dict[str, Column]) -> str:
    return (key.sql if key.is_abridged and key.sql.lower() in columns else key.name).lower()


def _forgets_target(comment: Comment, statement: Statement, dialect: str) -> bool:
    if comment.kind != Kind.RULES or statement.target or not isinstance(statement.action, Evaluate):
        return False
    try:
        return "TARGET" in split_clauses(Fragment.of(comment.statement, dialect), CLAUSES)[1]
    except StatementError:  # the text is for people, who may have changed it
        return False


def _check_fitted_partitions(table: str, comment: Comment, shared: list[str], key_count: int) -> None:
    """A bin that was fitted in one partition is no item in another, so its patterns must stay in theirs."""
    is_kept = shared == [key.lower() for key in comment.partition_keys] and len(shared) == key_count
    for name, entries in comment.fitted.items():
        if not is_kept and any(entry["partition"] for entry in entries):
            keys = ", ".join(comment.partition_keys)
            raise StatementError(
                f"In {table}, the {name} were fitted for each {keys}. Write PARTITION BY {keys}, and keep "
                "that in the table. To compare partitions on the same items, mine without PARTITION BY."
            )


def _kind_by_columns(columns: dict[str, Column], statement: Statement) -> Kind:
    if statement.timing:
        return Kind.SEQUENTIAL_RULES if "consequent" in columns else Kind.SEQUENCES
    if "consequent" in columns:
        is_nested = (element := columns["consequent"].type.element) is not None and element.element
        if is_nested and "n_consequent" not in columns:
            return Kind.SEQUENTIAL_RULES
        return Kind.NEGATIVE_PATTERNS if "expected" in columns and "confidence" not in columns else Kind.RULES
    if "antecedent" in columns:
        return Kind.DEVIATIONS
    return Kind.SEQUENCES if "elements" in columns else Kind.ITEMSETS


def _names_a_query(table: str, with_clauses: Sequence[str], dialect: str) -> bool:
    """Whether a WITH clause defines the name, and so hides any table's comment."""
    parts = [part.lower() for part in name_parts(table, dialect)]
    return any(
        clause.word(index - 1) in ("WITH", "RECURSIVE", ",") and [clause.tokens[index].value.lower()] == parts
        for clause in (Fragment.of(text, dialect) for text in with_clauses)
        for index in clause.outermost()
    )
