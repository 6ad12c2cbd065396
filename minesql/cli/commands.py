"""minesql and minesql compile."""

import json
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import click

import minesql
from minesql.cli.output import Output
from minesql.cli.progress import showing_progress
from minesql.cli.reporting import reporting_failures
from minesql.engines.registry import DIALECTS
from minesql.export.files import FORMATS, replacing
from minesql.export.inputs import inputs_of
from minesql.language.script import split_script

Command = TypeVar("Command", bound=Callable[..., Any])
HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def _parameters(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, object]:
    values = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not (equals and name.isidentifier()):
            raise click.BadParameter(f"Write it as name=value, not {pair}.")
        values[name] = _value(text)
    return values


def _value(text: str) -> object:
    """What JSON would make of it, or else text: 007 and 2026-01-05 are text."""
    if re.fullmatch(r"'.*'", text, re.DOTALL):
        return text[1:-1]
    try:
        return json.loads(
            re.sub(r"^(-?)\.(?=\d+$)", r"\g<1>0.", text), parse_float=Decimal, parse_constant=str
        )
    except (ValueError, RecursionError):
        return text


def script_options(command: Command) -> Command:
    for option in (
        click.option(
            "--param", "-p", "params", multiple=True, metavar="NAME=VALUE", callback=_parameters,
            help="The value of $NAME. May be repeated.",
        ),
        click.option(
            "--file", "-f", type=click.Path(exists=True, dir_okay=False, allow_dash=True), help="A script."
        ),
        click.option("--command", "-c", "text", metavar="SQL", help="A statement, or several."),
        click.argument("database", required=False),
    ):  # fmt: skip
        command = option(command)
    return command


def output_options(command: Command) -> Command:
    command = click.option(
        "--output",
        "-o",
        type=click.Path(dir_okay=False, readable=False, path_type=Path),
        help="Write the result to this file, in the format of its extension.",
    )(command)
    return click.option(
        "--format", type=click.Choice(FORMATS, case_sensitive=False), help="How to write the result."
    )(command)


@click.command(context_settings=HELP)
@script_options
@output_options
@click.option("--read-only", is_flag=True, help="Open the database without the right to change it.")
@click.version_option(package_name="minesql", message="minesql %(version)s")
def run_script(
    database: str | None,
    text: str | None,
    file: str | None,
    params: dict[str, object],
    format: str | None,
    output: Path | None,
    read_only: bool,
) -> None:
    """Runs SQL in which MINE may stand wherever SELECT can, and prints the last result.

    DATABASE is a DuckDB file or a postgresql:// URL. Without one, the database is in memory.
    The SQL comes from -c, -f or standard input. On a terminal, with none of them, a prompt opens.

    \b
      minesql -c "MINE RULES OF product FROM 'sales.csv' GROUP BY basket_id HAVING n >= 30"

    \b
    Other commands, each with its own --help:
      minesql rules FILE       choose a statement that suits a file, print it and run it
      minesql itemsets FILE
      minesql sequences FILE
      minesql compile          turn a statement into a script that runs without minesql
    """
    with reporting_failures():
        if read_only and database is None:
            raise click.UsageError("--read-only needs a DATABASE.")
        if text is None and file is None and sys.stdin.isatty():
            if params or format or output:
                raise click.UsageError("--param, --format and -o need a statement: give -c or -f.")
            from minesql.cli.prompt import run_prompt

            with minesql.connect(database, read_only=read_only) as db:
                run_prompt(db)
            return
        destination = Output.chosen(format, output, inputs=(database, _script_path(text, file)))
        script = _script(text, file)
        with minesql.connect(database, read_only=read_only) as db:
            destination.spare(inputs_of(split_script(script, params, db.engine.dialect), db.engine))
            with showing_progress(db):
                result = db.sql(script, params)
            destination.write(result)


@click.command(context_settings=HELP)
@script_options
@click.option(
    "--dialect", type=click.Choice(DIALECTS),
    help="The engine that will run the script. By default, that of DATABASE, or else duckdb.",
)  # fmt: skip
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def compile_script(
    database: str | None,
    text: str | None,
    file: str | None,
    params: dict[str, object],
    dialect: str | None,
    output: Path | None,
) -> None:
    """Turns a MINE statement with a bounded size into a SQL script that runs without minesql.

    DATABASE, if given, is where the types of the source's columns are looked up.
    """
    with reporting_failures():
        destination = Output.chosen("table", output, inputs=(database, _script_path(text, file)))
        script = minesql.compile(_script(text, file), dialect=dialect, params=params, database=database)
        with replacing(destination.path) as path:
            path.write_text(script.rstrip("\n") + "\n", encoding="utf-8")


def _script_path(text: str | None, file: str | None) -> str | None:
    return "/dev/stdin" if text is None and file in (None, "-") else file


def _script(text: str | None, file: str | None) -> str:
    if text is not None and file is not None:
        raise click.UsageError("Give -c or -f, not both.")
    if text is None:
        try:
            with click.open_file(file or "-", encoding="utf-8-sig") as opened:
                text = opened.read()
        except UnicodeError:
            raise minesql.Error(f"{file or 'Standard input'} isn't UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise click.UsageError("The statement is empty. Give one with -c, with -f or on standard input.")
    return text
