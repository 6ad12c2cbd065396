"""Splits a statement at its clause words, none of which is reserved."""

from collections.abc import Sequence
from itertools import pairwise

from sqlglot import TokenType

from minesql.errors import suggestion
from minesql.language.fragment import Fragment

CLAUSES = (
    "FROM",
    "WHERE",
    "PARTITION BY",
    "GROUP BY",
    "SEQUENCE BY",
    "TARGET",
    "VALUE",
    "COMPARE",
    "MAX CONSEQUENT",
    "HAVING",
    "RETURNING",
    "ORDER BY",
    "DIVERSE",
    "LIMIT",
    "OPTIONS",
)

# After one of these words an expression or a table is still incomplete.
_NEEDS_MORE = frozenset(
    "AND AS BETWEEN CASE COLLATE DISTINCT ELSE ESCAPE FROM GLOB ILIKE IN INTERVAL IS JOIN LATERAL LIKE NOT "
    "ON OR THEN UNDER WHEN".split()
)
_NAMELIKE = ("TARGET", "VALUE", "COMPARE")  # clause words that may well name a column or a table
_JOIN_WORDS = frozenset("JOIN ON USING LEFT RIGHT INNER FULL CROSS NATURAL".split())


def split_clauses(fragment: Fragment, names: Sequence[str]) -> tuple[Fragment, dict[str, Fragment]]:
    """What precedes the first of the clauses `names`, and the body of each one that is there."""
    starts: list[tuple[str, int, int]] = []
    body_start = 0
    for index in fragment.outermost():
        if index <= body_start or not _ends_expression(fragment, index - 1, body_start):
            continue
        for name in names:
            length = _match(fragment, index, name)
            if length and not _is_plain_name(fragment, index, name, starts[-1][0] if starts else None):
                if any(name == earlier for earlier, _, _ in starts):
                    raise fragment[index:].error(f"{name} is given twice.")
                body_start = index + length * (name != "DIVERSE")  # it may be all of its clause
                starts.append((name, index, body_start))
    ends = [index for _, index, _ in starts] + [len(fragment)]
    bodies = {name: fragment[first:end] for (name, _, first), end in zip(starts, ends[1:], strict=True)}
    return fragment[: ends[0]], bodies


def without_last_word(fragment: Fragment, word: str) -> Fragment:
    """The fragment less a `word` that follows a whole expression at its end."""
    last = len(fragment) - 1
    is_there = last > 0 and fragment.word(last) == word and _ends_expression(fragment, last - 1, 0)
    return fragment[:last] if is_there else fragment


def check_order(bodies: dict[str, Fragment]) -> None:
    written = list(bodies)
    for earlier, later in pairwise(written):
        if CLAUSES.index(earlier) > CLAUSES.index(later):
            raise bodies[later].error(f"{later} must come before {earlier}.")


def misspelt_clause(fragment: Fragment) -> Fragment | None:
    """The text from the first word that follows a whole expression and resembles a clause word."""
    for index in fragment.outermost()[1:-1]:
        rest = fragment[index:]
        is_stray = rest.tokens[0].type == TokenType.VAR or rest.word(1) == "BY"
        if is_stray and _ends_expression(fragment, index - 1, 0) and clause_suggestion(rest):
            return rest
    return None


def clause_suggestion(rest: Fragment) -> str:
    written = rest[: 2 if rest.word(1) in ("BY", "CONSEQUENT") else 1].text
    return "" if " ".join(written.upper().split()) in CLAUSES else suggestion(written, CLAUSES)


def _match(fragment: Fragment, index: int, name: str) -> int:
    """How many tokens spell `name` at `index`, or 0."""
    if fragment.word(index) == name:
        return 1
    return 2 if " " in name and fragment.has_words(index, *name.split()) else 0


def _ends_expression(fragment: Fragment, index: int, body_start: int) -> bool:
    word = fragment.word(index)
    before = fragment.word(index - 1)
    if (before, word) == ("DIVERSE", "BY"):
        return False
    if word == "*":
        return index == body_start or before in (",", ".")
    if word in _NEEDS_MORE:
        return before == "." or (word == "UNDER" and not _is_call(fragment, index + 1))
    return not word or word in (")", "]", "}", "!") or word[-1].isalnum() or word[-1] == "_"


def _is_call(fragment: Fragment, index: int) -> bool:
    """Whether a table's name and a parenthesis follow, as they do the UNDER of a hierarchy."""
    is_named = fragment.word(index) not in CLAUSES or fragment.word(index) == "TARGET"
    return is_named and fragment.word(index + 1) in ("(", ".")


def _is_plain_name(fragment: Fragment, index: int, name: str, within: str | None) -> bool:
    """Whether a one-word clause name is really a table's alias, as in `FROM sales target WHERE ...`."""
    following = fragment.word(index + 1)
    if name == "OPTIONS":
        return following != "("
    if name == "DIVERSE":
        return within in (None, "FROM", "RETURNING") and following not in ("BY", "OVERLAP", "LIMIT")
    if name not in _NAMELIKE:
        return False
    is_function = following in ("LEFT", "RIGHT") and fragment.word(index + 2) == "("
    is_join = (following in _JOIN_WORDS and not is_function) or fragment.word(index + 2) == "JOIN"
    clause = next((clause for clause in CLAUSES if _match(fragment, index + 1, clause)), None)
    if clause in _NAMELIKE:  # in `COMPARE target = 1` it is the second that is a name
        operand = fragment[index + 2 : index + 3]
        is_named = any(
            token.is_name and token.word not in (*_NEEDS_MORE, "DELTA") for token in operand.tokens
        )
        is_clause = any(_match(fragment, index + 2, other) for other in CLAUSES)
        return is_named and (fragment.word(index + 3) == "." or not is_clause)
    if clause == "OPTIONS":
        return fragment.word(index + 2) == "("
    if clause == "DIVERSE":
        return fragment.word(index + 2) in ("BY", "OVERLAP")
    if following == ".":  # it qualifies a column, unless a number such as .5 follows
        return not fragment.word(index + 2).isdigit()
    is_last = index + 1 == len(fragment) and name != "TARGET"
    return is_join or is_last or following in (",", "AND", "OR") or clause is not None
