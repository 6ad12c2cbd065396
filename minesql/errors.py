"""What minesql raises and warns."""

from collections.abc import Iterable
from difflib import get_close_matches


class Error(Exception):
    """The base of every error that minesql raises."""


class StatementError(Error):
    """The statement is malformed, or asks for something that has no meaning."""


class DataError(Error):
    """The statement is sound, but the data or a file doesn't fit it."""


class TooManyPatternsError(Error):
    """The job would pass `max_patterns`."""


class EngineError(Error):
    """The database refused or failed a query."""


class Notice(UserWarning):
    """Something that the analyst should know about a result that is still right."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence naming the nearest known word, with a leading space, or nothing."""
    by_folded = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""
