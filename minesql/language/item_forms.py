"""The ways to write items after OF and TARGET."""

from dataclasses import dataclass

from sqlglot import exp

from minesql.language.fragment import Fragment


@dataclass(frozen=True)
class Expression:
    """An expression over source rows, in the engine's dialect."""

    sql: str
    alias: str | None = None
    column: str | None = None  # the column's name, if the expression is a bare column

    @property
    def name(self) -> str:
        return self.alias or self.column or self.sql


ItemForm = Expression


def parse_expression(fragment: Fragment) -> Expression:
    body, alias = fragment.without_alias()
    if len(body) == 1 and body.tokens[0].is_name:  # any word may name a column
        return Expression(body.text, alias, body.tokens[0].value)
    tree = body.parse(body.dialect)
    if isinstance(tree, exp.Alias | exp.Aliases):
        raise body[-1:].error(f"Unexpected {body[-1:].text}. Is a comma, an AS or a clause word missing?")
    return Expression(body.text, alias, tree.name if isinstance(tree, exp.Column) else None)


def parse_item_form(fragment: Fragment) -> ItemForm:
    return parse_expression(fragment)
