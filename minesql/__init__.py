"""Pattern mining for people who think in SQL."""

from minesql.compiling import compile
from minesql.connection import Connection, connect
from minesql.engines.workspace import Step
from minesql.errors import DataError, EngineError, Error, Notice, StatementError, TooManyPatternsError
from minesql.functions import deviations, itemsets, negative_patterns, rules, sequences, sequential_rules
from minesql.result import Result

__all__ = [
    "Connection",
    "DataError",
    "EngineError",
    "Error",
    "Notice",
    "Result",
    "StatementError",
    "Step",
    "TooManyPatternsError",
    "compile",
    "connect",
    "deviations",
    "itemsets",
    "negative_patterns",
    "rules",
    "sequences",
    "sequential_rules",
]


def load_ipython_extension(shell: object) -> None:
    """Called by %load_ext minesql."""
    from minesql.magic import Magic

    Magic(shell).register()
