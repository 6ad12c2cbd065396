"""What minesql raises and warns."""

from collections.abc import Iterable
from difflib import get_close_matches


class Error(Exception):
    """The base of every error that minesql raises. Its text names the cause and, where it can, the fix.

    >>> try:
    ...     db.sql("SELECT * FROM nowhere")
    ... except minesql.Error as error:
    ...     print(type(error).__name__)
    EngineError
    """


class StatementError(Error):
    """The statement is malformed, or asks for something that has no meaning.

    >>> db.sql("MINE RULS OF product FROM sales")
    Traceback (most recent call last):
    minesql.errors.StatementError: Expected a kind of pattern: ...
    """


class DataError(Error):
    """The statement is sound, but the data or a file doesn't fit it.

    >>> db.sql("MINE ITEMSETS OF product FROM 'missing.csv' HAVING n >= 2")
    Traceback (most recent call last):
    minesql.errors.DataError: ...missing.csv...
    """


class TooManyPatternsError(Error):
    """The job would pass `max_patterns`.

    >>> db.sql("MINE ITEMSETS OF product FROM sales HAVING n >= 1 OPTIONS (max_patterns = 1)")
    Traceback (most recent call last):
    minesql.errors.TooManyPatternsError: ...max_patterns...
    """


class EngineError(Error):
    """The database refused or failed a query.

    >>> db.sql("SELECT CAST('tea' AS INTEGER)")
    Traceback (most recent call last):
    minesql.errors.EngineError: Conversion Error: ...
    """


class Notice(UserWarning):
    """Something that the analyst should know about a result that is still right.

    It is raised as a warning, and its text is also in `Result.notices`.

    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=minesql.Notice):
    ...     result = db.sql("MINE ITEMSETS OF product FROM sales GROUP BY nullif(basket, 1) HAVING n >= 2")
    >>> len(result.notices)
    1
    """


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest known word, with a leading space, or nothing."""
    by_folded = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""
