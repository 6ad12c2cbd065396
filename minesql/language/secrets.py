"""Marks what a statement must not show where it is kept: in a comment, a report or the history.

No list of what a credential looks like is complete. So text in quotes is hidden, unless it stands where
it is known to be a file's name, a value to compare with, or a setting of a harmless function.
"""

import re
from dataclasses import replace

from sqlglot import TokenType

from minesql.language.fragment import Fragment

HIDDEN = "$hidden"  # a parameter without a value, so the text can't be run by mistake

# In other statements, such as SET and CREATE SECRET, even a bare word can be a credential.
_KNOWN_STATEMENT = re.compile(
    r"(\(|SELECT|FROM|VALUES|WITH|TABLE|PIVOT|UNPIVOT|MINE|EVALUATE|RECOMMEND|DESCRIBE|SUMMARIZE|SHOW|INSERT"
    r"|DELETE|COPY|DROP|USE|DETACH|INSTALL|LOAD|BEGIN|COMMIT|ROLLBACK|CHECKPOINT"
    r"|CREATE (OR REPLACE )?(TEMP |TEMPORARY )?(TABLE|VIEW|SCHEMA|INDEX)) "
)
_BEFORE_VALUE = frozenset("= == <> != < <= > >= @> <@ && IN LIKE ILIKE BETWEEN AND THEN ELSE".split())
_AFTER_VALUE = frozenset("= == <> != < <= > >= IN NOT".split())
_BEFORE_NAME = frozenset(
    "FROM JOIN UNDER TO COPY ATTACH DATE TIME TIMESTAMP TIMESTAMPTZ INTERVAL ZONE COLLATE".split()
)
# Brackets after these words hold conditions and queries. After any other, `=` may name an argument.
_BEFORE_GROUP = _BEFORE_VALUE | frozenset(
    """
    ( , + - * / || SELECT FROM JOIN WHERE HAVING RETURNING OF TARGET ON AS OR NOT WHEN EXISTS FILTER COPY
    EXPLAIN ANALYZE UNION ALL MIN MAX SUM AVG COUNT BOOL_AND BOOL_OR FLAGS LUMP RANGES ROLLUP UNNEST
    """.split()
)
_HARMLESS_FUNCTIONS = frozenset(
    """
    IN BINS READ_TABLE READ_BASKETS READ_SEQUENCES READ_CSV READ_CSV_AUTO READ_XLSX READ_JSON READ_PARQUET
    LOWER UPPER TRIM YEAR MONTH CAST TRY_CAST COALESCE NULLIF IF
    CONTAINS LIST_CONTAINS LIST_HAS_ANY LIST_HAS_ALL STARTS_WITH ENDS_WITH
    DATE_TRUNC DATE_PART DATE_DIFF STRFTIME STRPTIME TO_CHAR REPLACE SPLIT_PART STRING_SPLIT
    REGEXP_EXTRACT REGEXP_MATCHES REGEXP_REPLACE
    """.split()
)
_CONNECTION = re.compile(
    r"://|^\W*[a-z]{2,}:|\b(host|user|dbname|\w*password|pwd)\s*=|[?&]\w+=", re.IGNORECASE
)
_SUSPECT_NAME = re.compile("passw|pwd|secret|token|_key|salt|credential", re.IGNORECASE)


def with_secrets_marked(script: Fragment) -> Fragment:
    """The script, with a stand-in on each token that isn't known to be safe."""
    stand_ins: dict[int, str] = {}  # by a token's start
    for statement in filter(None, script.split(";")):
        if is_known_statement(statement):
            hidden = [statement.tokens[index] for index in _unsafe_tokens(statement)]
            stand_ins |= {token.start: token.stand_in or HIDDEN for token in hidden}
        else:
            stand_ins |= {token.start: HIDDEN for token in statement.tokens[1:]}
    tokens = (token._replace(stand_in=stand_ins.get(token.start, token.stand_in)) for token in script.tokens)
    return replace(script, tokens=tuple(tokens))


def is_known_statement(statement: Fragment) -> bool:
    """Whether it is of a kind that takes no credential outside quotes."""
    opening = [token.word for token in statement.tokens[:8] if token.word not in ("EXPLAIN", "ANALYZE")]
    if opening[:1] == ["ATTACH"]:
        return not any(token.word == "(" for token in statement.tokens)
    return bool(_KNOWN_STATEMENT.match(" ".join(opening) + " "))


def concealed(text: str, statement: Fragment, *, is_sql: bool = True) -> str:
    """Text that was derived from the statement, with stand-ins for secrets. Prose may lack their quotes."""
    stand_ins: dict[str, str] = {}
    for token in statement.tokens:
        # A short number or word is no secret, and would match much else.
        if token.stand_in and (not token.word or (token.type == TokenType.NUMBER and len(token.value) > 4)):
            stand_ins[statement.script[token.start : token.end]] = token.stand_in
            bare = token.value.strip("'")
            if not is_sql and len(bare) > 3 and (token.stand_in != HIDDEN or _CONNECTION.search(bare)):
                stand_ins[bare] = token.stand_in
    if not stand_ins:
        return text
    secrets = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
    return re.sub(rf"(?<![\w$])({secrets})(?!\w)", lambda found: stand_ins[found[0]], text)


def _unsafe_tokens(statement: Fragment) -> list[int]:
    unsafe: list[int] = []
    opened: list[int] = []
    for index, token in enumerate(statement.tokens):
        del opened[token.depth :]
        if token.word in ("(", "[", "{"):
            opened.append(index)
        elif not token.word:
            is_text = token.type != TokenType.IDENTIFIER and any(map(str.isalnum, token.value))
            if _CONNECTION.search(token.value) or (is_text and not _is_safe(statement, index, opened)):
                unsafe.append(index)
    return unsafe


def _is_safe(statement: Fragment, index: int, opened: list[int]) -> bool:
    """Whether the text at `index` is known to be no secret. `opened` has the brackets around it."""
    lists = 0
    while lists < len(opened) and statement.word(opened[-1 - lists]) == "[":
        lists += 1
    first, opened = (opened[-lists], opened[:-lists]) if lists else (index, opened)
    nearby = statement.tokens[max(first - 3, 0) : first]
    if any(token.is_name and _SUSPECT_NAME.search(token.value) for token in nearby):
        return False
    before, after = statement.word(first - 1), statement.word(index + 1)
    if before in _BEFORE_NAME or statement.has_words(first - 2, "STRATEGY", "="):
        return True
    owners = [statement.word(bracket - 1) if bracket else "(" for bracket in opened]
    if not all(owner in _BEFORE_GROUP or owner in _HARMLESS_FUNCTIONS for owner in owners):
        return False
    is_setting = bool(owners) and owners[-1] in _HARMLESS_FUNCTIONS
    is_value = before in _BEFORE_VALUE or after in _AFTER_VALUE
    return (is_setting or is_value) and "||" not in (before, after)
