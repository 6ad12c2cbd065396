"""Renders the templates in queries/ for one dialect."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from sqlglot import exp, tokenize


def render(dialect: str, template: str, /, **values: object) -> str:
    """The SQL of queries/`template`.sql. Values are written as they are: quote users' text first."""
    return _environment(dialect).get_template(f"{template}.sql").render(values).strip()


def macros(dialect: str, template: str, /, **values: object) -> Any:
    """The macros of queries/`template`.sql, as attributes."""
    return _environment(dialect).get_template(f"{template}.sql").make_module(values)


def quote_name(name: str, dialect: str) -> str:
    return exp.to_identifier(name, quoted=True).sql(dialect)


def name_parts(table: str, dialect: str) -> list[str]:
    """The parts of a table's name as SQL writes it, without their quotes."""
    return [token.text for token in tokenize(table, dialect)[::2]]


def quote_text(text: str, dialect: str) -> str:
    return exp.Literal.string(text).sql(dialect)


@cache
def _environment(dialect: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("minesql_queries", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["name"] = lambda name: quote_name(name, dialect)
    environment.filters["text"] = lambda text: quote_text(text, dialect)
    environment.globals["dialect"] = dialect
    environment.globals["sql"] = environment.get_template(f"engines/{dialect}.sql").module
    return environment
