"""The minesql command."""

import sys
from collections.abc import Sequence

from minesql.cli.commands import compile_script, run_script
from minesql.cli.shortcuts import KINDS, shortcut


def main(arguments: Sequence[str] | None = None) -> None:
    # Not a click group, whose first argument can't be either a command or a database.
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    name = arguments[0] if arguments else ""
    if name == "compile" or name in KINDS:
        command = compile_script if name == "compile" else shortcut(name)
        command.main(arguments[1:], prog_name=f"minesql {name}", windows_expand_args=False)
    else:
        run_script.main(arguments, prog_name="minesql", windows_expand_args=False)
