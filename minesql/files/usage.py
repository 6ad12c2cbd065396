"""What a statement does with the columns of its files, as far as their names tell."""

from __future__ import annotations

from dataclasses import dataclass

from minesql.language.clauses import CLAUSES, split_clauses
from minesql.language.fragment import Fragment
from minesql.language.item_forms import parse_expression
from minesql.language.statement import Kind, Mine, Statement

_PICKS_COLUMNS = frozenset(("COLUMNS", "NATURAL", "UNPIVOT", "UNION"))


@dataclass(frozen=True)
class Usage:
    """Names are in lower case. The default is plain SQL's, which may read any column."""

    named: frozenset[str] = frozenset()
    exact: frozenset[str] = frozenset()  # items and keys
    has_star: bool = False  # every column that isn't named is an item
    reads_all: bool = True
    time: str | None = None  # the column that orders events, if it is used bare

    def names(self, column: str) -> bool:
        return column.lower() in self.named

    def orders_by(self, column: str) -> bool:
        return column.lower() == (self.time or "").lower()

    def reads(self, column: str) -> bool:
        return self.reads_all or self.has_star or self.names(column)

    def is_exact(self, column: str) -> bool:
        """Whether values that are written differently must stay different."""
        return column.lower() in self.exact or (self.has_star and not self.names(column))


def usage_in(statement: Statement) -> Usage:
    whole = Fragment.of(statement.text, "duckdb")
    items, bodies = split_clauses(whole[[token.word for token in whole.tokens].index("OF") + 1 :], CLAUSES)
    forms = items.split()
    if (
        "TARGET" in bodies
        and statement.action != Mine(Kind.DEVIATIONS)
        and not _has_word(bodies["TARGET"], "DELTA")
    ):
        forms.append(bodies["TARGET"])
    keys = [key.column for key in (*statement.partition_by, *statement.group_by) if key.column]
    exact = {name.lower() for name in keys}.union(*map(_bare_columns, forms))
    measured = [form for form in forms if form.word(0) in ("BINS", "RANGES") and form.word(1) == "("]
    time = Fragment.of(statement.timing.time if statement.timing else "", "duckdb")
    measured.append(time)
    sources = Fragment.of("\n".join((*statement.with_clauses, statement.source)), "duckdb")
    exact = _with_former_names(exact, sources) - {name for form in measured for name in _names(form)}
    return Usage(
        named=frozenset(_names(whole) | _names(sources)),
        exact=frozenset(exact),
        has_star="*" in exact,
        time=parse_expression(time).column if time else None,
        reads_all=any(token.word in _PICKS_COLUMNS for token in (*whole.tokens, *sources.tokens)),
    )


def _has_word(fragment: Fragment, word: str) -> bool:
    return any(token.word == word for token in fragment.tokens[1:])


def _names(fragment: Fragment) -> set[str]:
    """Every word that could be a column, which a table's name before a dot and a function's are not."""
    return {
        token.value.lower()
        for index, token in enumerate(fragment.tokens)
        if token.is_name and fragment.word(index + 1) not in (".", "(")
    }


def _bare_columns(form: Fragment) -> set[str]:
    """The columns whose values an item form takes as they are, with * for a star."""
    form, _ = form.without_alias()
    while form.word(1) == "." and form.tokens[0].is_name:
        form = form[2:]
    if form.word(0) == "*":
        return {"*"}
    if len(form) == 1 or form.word(1) == "UNDER":
        return _names(form)
    if form.word(0) in ("(", "[") and form.outermost() == [0, len(form) - 1]:
        arguments = form[1:-1].split()
    elif form.word(0) in ("FLAGS", "ROLLUP", "LUMP", "MIN_APRIORI") and (
        inside := form[1:].inside_parentheses()
    ):
        arguments = inside.split()[: None if form.word(0) in ("FLAGS", "ROLLUP") else 1]
    else:
        return set()
    return {name for argument in arguments for name in _bare_columns(argument)}


def _with_former_names(names: set[str], sources: Fragment) -> set[str]:
    """Follows `code AS item` back from item to code."""
    tokens = sources.tokens
    names = set(names)
    for index in reversed(range(2, len(tokens) - 1)):
        is_renaming = tokens[index].word == "AS" and sources.word(index - 2) in (
            "SELECT",
            "DISTINCT",
            ",",
            ".",
        )
        if is_renaming and tokens[index + 1].value.lower() in names:
            names.add(tokens[index - 1].value.lower())
    return names
