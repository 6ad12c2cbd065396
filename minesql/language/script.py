"""Finds the mining statements in a script, wherever a SELECT could stand."""

from collections.abc import Mapping
from dataclasses import dataclass

from minesql.errors import StatementError
from minesql.language.fragment import Fragment
from minesql.language.parameters import bind_parameters
from minesql.language.parser import KINDS, parse_statement
from minesql.language.statement import Statement

_VERBS = ("MINE", "EVALUATE", "RECOMMEND")
_QUERY_WORDS = frozenset(("SELECT", "FROM", "VALUES", "WITH", "TABLE", "PIVOT", "UNPIVOT", "("))
_CATALOG_PREFIXES = ("DUCKDB_", "INFORMATION_SCHEMA", "PG_", "SQLITE_")
_BEFORE_SUBQUERY = frozenset(("FROM", "JOIN", "LATERAL", ",", "IN", "EXISTS", "COPY"))
_CHANGE_WORDS = frozenset(("INSERT", "UPDATE", "DELETE", "MERGE", "INTO"))


@dataclass(frozen=True)
class Embedded:
    """A mining statement and the SQL around it."""

    statement: Statement
    outer: Fragment
    first: int
    end: int
    query_start: int  # where the statement's own WITH clause starts, or `first`

    @property
    def before(self) -> Fragment:
        """The SQL before the statement, its own WITH clause and any parentheses that only wrap it."""
        start = self.query_start
        while self.outer.word(start - 1) == "(":
            start -= 1
        return self.outer[:start]

    @property
    def is_last(self) -> bool:
        return all(token.word == ")" for token in self.outer.tokens[self.end :])

    @property
    def stands_alone(self) -> bool:
        return self.is_last and not self.before

    @property
    def explain(self) -> tuple[str, ...]:
        """The words EXPLAIN or EXPLAIN ANALYZE, if they are all that surrounds the statement."""
        words = tuple(token.word for token in self.before.tokens)
        return words if self.is_last and words in (("EXPLAIN",), ("EXPLAIN", "ANALYZE")) else ()

    @property
    def is_only_planned(self) -> bool:
        """Whether an EXPLAIN without ANALYZE covers it, and no other mining statement needs its rows."""
        opening = [token.word for token in self.outer.tokens[:3]]
        is_explained = opening[0] == "EXPLAIN" and "ANALYZE" not in opening
        return is_explained and not find_embedded(self.replaced_by("SELECT 1"))

    @property
    def created_table(self) -> str | None:
        """The name in `CREATE TABLE name AS`, if that is all that surrounds the statement."""
        before = self.before
        words = [token.word for token in before.tokens]
        if not (self.is_last and words[:1] == ["CREATE"] and words[-1] == "AS" and "TABLE" in words):
            return None
        name = before[words.index("TABLE") + 1 : -1]
        name = name[3:] if name.has_words(0, "IF", "NOT", "EXISTS") else name
        return name.leading_name().text

    def replaced_by(self, query: str) -> Fragment:
        return self.outer.spliced(self.query_start, self.end, query)


def split_script(text: str, parameters: Mapping[str, object], dialect: str) -> list[Fragment]:
    if not isinstance(text, str) or "\0" in text or not _is_unicode(text):
        raise StatementError("A statement must be text, without NUL characters or lone surrogates.")
    script = bind_parameters(Fragment.of(text, dialect), parameters)
    return [statement for statement in script.split(";") if statement]


def is_query(statement: Fragment) -> bool:
    """Whether plain SQL only reads, so that its rows can be kept in a table."""
    if any(token.word.startswith(_CATALOG_PREFIXES) for token in statement.tokens):
        return False  # it would list the table that is to keep its rows
    words = {statement.word(index) for index in statement.outermost()}
    return statement.word(0) in _QUERY_WORDS and not words & _CHANGE_WORDS


def stored_query(statement: Fragment) -> str | None:
    """What the statement creates, if that is a view, a macro or a function."""
    opening = [token.word for token in statement.tokens[:6]]
    created = next((word for word in opening if word in ("TABLE", "VIEW", "MACRO", "FUNCTION")), "TABLE")
    return created.lower() if statement.word(0) == "CREATE" and created != "TABLE" else None


def find_embedded(outer: Fragment) -> Embedded | None:
    """The mining statement to run first: the earliest that holds no other."""
    span: tuple[int, int] | None = None
    for index, token in enumerate(outer.tokens):
        if span and index >= span[1]:
            break
        if token.word in _VERBS and _starts_statement(outer, index):
            ends = (end for end in range(index, len(outer)) if outer.tokens[end].depth < token.depth)
            span = index, next(ends, len(outer))
    if span is None:
        return None
    first, end = span
    if stored := stored_query(outer[:first]):
        raise outer[first:].error(
            f"A {stored} can't hold {outer.word(first)}: the database would run it later, without minesql. "
            "Use CREATE TABLE ... AS instead."
        )
    if outer.word(first - 1) in _BEFORE_SUBQUERY:
        raise outer[first:].error(
            f"Put it in parentheses, as with any subquery: {outer.word(first - 1)} ({outer.word(first)} ...)."
        )
    scopes = _with_clauses(outer, first)
    own = scopes[-1][0] if scopes and scopes[-1][1] == first else first
    clauses = tuple(outer[start:stop] for start, stop in scopes)
    return Embedded(parse_statement(outer[first:end], clauses), outer, first, end, own)


def _is_unicode(text: str) -> bool:
    return text.encode(errors="replace").decode() == text


def _starts_statement(outer: Fragment, index: int) -> bool:
    before = outer.word(index - 1)
    if index == 0 or before == "EXPLAIN" or outer.has_words(index - 2, "EXPLAIN", "ANALYZE"):
        return True
    if outer.word(index) == "RECOMMEND":
        return outer.word(index + 1).isdigit() and outer.word(index + 2) == "USING"
    if outer.word(index) == "EVALUATE":
        end = index + 1 + len(outer[index + 1 :].leading_name())
        return outer.word(end) == "OF" and outer.word(index + 1) not in _VERBS
    if before in ("(", "AS") and "OF" in (outer.word(index + 2), outer.word(index + 3)):
        return True  # a misspelt kind, which the parser reports
    return any(outer.has_words(index + 1, *kind.split(), "OF") for kind in KINDS)


def _with_clauses(outer: Fragment, position: int) -> list[tuple[int, int]]:
    """The token spans of the WITH clauses in scope at `position`, cut to the queries defined by then."""
    scopes: dict[int, tuple[int, int]] = {}  # by depth
    defining: set[int] = set()
    for index, token in enumerate(outer.tokens[:position]):
        depth = token.depth
        if token.word == "WITH" and _opens_with_clause(outer, index):
            scopes[depth] = index, index
            defining.add(depth)
        elif token.word == ")":
            scopes.pop(depth + 1, None)
            defining.discard(depth + 1)
            if depth in defining and outer.word(index + 1) not in ("AS", "USING"):
                scopes[depth] = scopes[depth][0], index + 1
                if outer.word(index + 1) != ",":
                    defining.discard(depth)
    return [(start, stop) for _, (start, stop) in sorted(scopes.items()) if stop > start]


def _opens_with_clause(outer: Fragment, index: int) -> bool:
    """Tells WITH name AS from WITH ORDINALITY, WITH TIME ZONE and their like."""
    is_named = outer.word(index + 1) != "ORDINALITY" and outer.word(index + 2) in ("AS", "(")
    return is_named or outer.word(index + 1) == "RECURSIVE"
