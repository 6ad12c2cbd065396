"""The %%minesql cell magic for IPython and notebooks."""

from __future__ import annotations

from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic_arguments import MagicArgumentParser

from minesql.connection import Connection, connect
from minesql.errors import Error
from minesql.result import Result

_PARSER = MagicArgumentParser(prog="%%minesql")
_PARSER.add_argument("connection", nargs="?")
_PARSER.add_argument("--output", "-o")
_PARSER.add_argument("--register", "-r", action="append", default=[])


class Magic:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._connection: Connection | None = None

    def register(self) -> None:
        def minesql(line: str, cell: str) -> Result | None:
            return self.run(line, cell)

        minesql.__doc__ = self.run.__doc__
        self._shell.register_magic_function(minesql, "cell")

    def run(self, line: str, cell: str) -> Result | None:
        """Runs the cell as SQL in which MINE may stand wherever SELECT can. $name is the variable `name`.

        %%minesql [CONNECTION] [-o RESULT] [-r FRAME]...

        CONNECTION  a variable that holds a minesql connection; later cells keep using it
        -o RESULT   also put the result in this variable
        -r FRAME    let the cell read this variable's data frame as a table
        """
        arguments = _PARSER.parse_argstring(line)
        if arguments.output and not arguments.output.isidentifier():
            raise UsageError(f"-o takes the name of a variable, not {arguments.output}.")
        if arguments.connection:
            named = self._variable(arguments.connection)
            if not isinstance(named, Connection):
                raise UsageError(
                    f"{arguments.connection} isn't a connection. Make one with minesql.connect()."
                )
            self._connection = named
        connection = self._connection = self._connection or connect()
        try:
            for name in arguments.register:
                connection.register(name, self._variable(name))
            result = connection.sql(cell, self._shell.user_ns)
        except Error as failure:
            # IPython stops at a UsageError too, and shows it without a traceback.
            raise UsageError("\n".join([str(failure), *getattr(failure, "__notes__", ())])) from failure
        if arguments.output:
            self._shell.user_ns[arguments.output] = result
        return result if result.columns else None

    def _variable(self, name: str) -> object:
        if name not in self._shell.user_ns:
            raise UsageError(f"There is no variable {name}.")
        return self._shell.user_ns[name]
