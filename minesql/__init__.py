"""Pattern mining for people who think in SQL."""

from minesql.errors import DataError, EngineError, Error, Notice, StatementError, TooManyPatternsError

__all__ = ["DataError", "EngineError", "Error", "Notice", "StatementError", "TooManyPatternsError"]
