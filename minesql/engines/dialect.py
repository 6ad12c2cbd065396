"""What is known of an engine without a connection or a driver, which is all that compiling needs."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from typing import Any

from sqlglot import exp

from minesql.engines.base import Engine
from minesql.engines.translation import Translator


class Dialect(ABC):
    """Code outside engines/ asks for an ability, and never for a name. The defaults are standard SQL's."""

    name: str  # sqlglot's name for it, and that of its folders here and in queries/engines/
    translator = Translator

    reads_files = False  # a file's name can follow FROM, and COPY writes one
    ignores_case = False  # of names, quoted or not
    opens_read_only = False  # connect() can forbid writing
    recursion_drops_repeats = True  # WITH RECURSIVE takes UNION, and so ends on a cycle
    groups_in_arrays = False  # GROUP BY on a narrow range of integers needs no hashing
    computes_columns_once = False  # a subquery's column isn't worked out anew wherever it is named
    keeps_row_order = False  # a step that only maps a table's rows leaves them in their order

    @abstractmethod
    def recognizes(self, database: object) -> bool:
        """Whether what was given to connect() is this engine's. It imports no driver."""

    @abstractmethod
    def connect(self, database: Any, *, read_only: bool) -> Engine:
        """Opens or wraps a database that it recognizes."""

    def translate(self, expression: exp.Expr | str) -> str:
        """An expression over patterns, which is in DuckDB's dialect, in this one."""
        return self.translator(self.name).translate(expression)

    def fold(self, name: str) -> str:
        """The name that a word without quotes stands for."""
        return name


def is_instance(value: object, module: str, name: str) -> bool:
    """isinstance, for a driver that may not be installed. If it isn't imported, nothing is its instance."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
