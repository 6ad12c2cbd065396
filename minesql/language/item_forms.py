"""The ways to write items after OF and TARGET."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlglot import exp

from minesql.errors import suggestion
from minesql.language.fragment import Fragment

MOST_BINS = {"depth": 1000, "width": 1000, "cluster": 50}
MOST_RANGES = 50  # their items grow with its square


@dataclass(frozen=True)
class Expression:
    """An expression over source rows, in the engine's dialect."""

    sql: str
    alias: str | None = None
    column: str | None = None  # the column's name, if the expression is a bare column
    shown: str | None = None  # `sql` without its secrets, as names end up in labels and comments

    @property
    def name(self) -> str:
        return self.alias or self.column or self.shown or self.sql

    @property
    def written(self) -> str:
        """Its SQL for a message: with a name's quotes, and without secrets."""
        return self.shown or self.sql

    @property
    def is_abridged(self) -> bool:
        """Whether it is named by its text, less something. A saved table may have that spelt out."""
        return not (self.alias or self.column) and self.name != self.sql


@dataclass(frozen=True)
class Star:
    table: str | None = None
    excluded: tuple[str, ...] = ()


@dataclass(frozen=True)
class Flags:
    columns: tuple[Expression | Star, ...]


@dataclass(frozen=True)
class Lump:
    of: Expression
    share: float


@dataclass(frozen=True)
class Bins:
    """BINS, or with `runs` RANGES. Without `cuts`, `count` bins are fitted by `method`."""

    of: Expression
    count: int
    method: str = "depth"
    cuts: tuple[exp.Expr, ...] = ()
    names: tuple[str, ...] = ()
    runs: bool = False


@dataclass(frozen=True)
class Rollup:
    levels: tuple[Expression, ...]
    alias: str | None = None


@dataclass(frozen=True)
class Under:
    of: Expression
    table: str
    child: Expression
    parent: Expression


@dataclass(frozen=True)
class MinApriori:
    item: Expression
    amount: Expression


ItemForm = Expression | Star | Flags | Lump | Bins | Rollup | Under | MinApriori


def inputs(form: ItemForm) -> list[Expression]:
    """The expressions that a form reads from each source row."""
    match form:
        case Expression():
            return [form]
        case Star():
            return []
        case Flags():
            return [column for column in form.columns if isinstance(column, Expression)]
        case Rollup():
            return list(form.levels)
        case MinApriori():
            return [form.item, form.amount]
    return [form.of]


def with_inputs(form: ItemForm, change: Callable[[Expression], Expression]) -> ItemForm:
    """The form, with each expression that names its items changed."""
    match form:
        case Expression():
            return change(form)
        case Star() | MinApriori() | Rollup():
            return form
        case Flags():
            return Flags(
                tuple(change(each) if isinstance(each, Expression) else each for each in form.columns)
            )
    return replace(form, of=change(form.of))


def parse_expression(fragment: Fragment) -> Expression:
    body, alias = fragment.without_alias()
    if (
        len(body) == 1 and body.tokens[0].is_name and not body.tokens[0].stand_in
    ):  # any word may name a column
        return Expression(body.text, alias, body.tokens[0].value)
    tree = body.parse(body.dialect)
    if isinstance(tree, exp.Alias | exp.Aliases):
        raise body[-1:].error(f"Unexpected {body[-1:].text}. Is a comma, an AS or a clause word missing?")
    spread = [found for found in tree.find_all(exp.Columns) if not found.args.get("unpack")]
    if any(not found.find_ancestor(exp.Query) for found in spread):
        raise body.error("COLUMNS(...) can't stand here. Use * EXCLUDE (...), or select the columns in FROM.")
    return Expression(body.text, alias, tree.name if isinstance(tree, exp.Column) else None, body.shown)


def parse_item_form(fragment: Fragment) -> ItemForm:
    body, alias = fragment.without_alias()
    if body.word(0) in _CALLS and (inside := body[1:].inside_parentheses()) is not None:
        return _CALLS[body.word(0)](body, inside.listed("an argument"), alias)
    for index in body.outermost()[1:-1]:
        is_column = body.word(index - 1) in _OPERATORS or body.word(index + 1) in _OPERATORS | {"END"}
        if body.word(index) == "UNDER" and not is_column:
            return _under(_input(body[:index], alias), body[index + 1 :])
    return _star(fragment) or parse_expression(fragment)


def _input(fragment: Fragment, alias: str | None = None) -> Expression:
    form = parse_item_form(fragment)
    if not isinstance(form, Expression):
        raise fragment.error("Expected a column or an expression here. Item forms don't nest.")
    return replace(form, alias=alias or form.alias)


def _star(fragment: Fragment) -> Star | None:
    at = 0
    while fragment.word(at + 1) == "." and fragment.tokens[at].is_name:
        at += 2
    if fragment.word(at) != "*":
        return None
    table, rest = fragment[: at - 1].text if at else None, fragment[at + 1 :]
    if not rest:
        return Star(table)
    if rest.word(0) not in ("EXCLUDE", "EXCEPT"):
        raise rest.error("Only EXCLUDE can follow *, as in: * EXCLUDE (id). List the columns to change.")
    entries = (rest[1:].inside_parentheses() or rest[1:]).listed("a column")
    for entry in entries:
        if not parse_expression(entry).column:
            raise entry.error("EXCLUDE takes the names of columns.")
    return Star(table, tuple(entry.tokens[-1].value for entry in entries))


def _flags(call: Fragment, arguments: list[Fragment], alias: str | None) -> Flags:
    if alias and (len(arguments) > 1 or _star(arguments[0])):
        raise call.error("Name each flag inside the parentheses, as in FLAGS(has_milk AS milk, bread).")
    return Flags(tuple(_star(argument) or _input(argument, alias) for argument in arguments))


def _lump(call: Fragment, arguments: list[Fragment], alias: str | None) -> Lump:
    share = arguments[1].number() if len(arguments) == 2 else None
    if share is None or not 0 <= share <= 1:
        raise call.error("LUMP takes a column and a share of baskets from 0 to 1, as in LUMP(country, 0.01).")
    return Lump(_input(arguments[0], alias), share)


def _bins(call: Fragment, arguments: list[Fragment], alias: str | None) -> Bins:
    if len(arguments) not in (2, 3):
        raise call.error("Write BINS(age, 4), BINS(age, 4, 'width') or BINS(age, [18, 35, 65]).")
    of, cuts = _input(arguments[0], alias), arguments[1].parse()
    third = arguments[2].parse() if len(arguments) == 3 else None
    if not isinstance(cuts, exp.Array):
        method = third.name.lower() if third else "depth"
        if method not in MOST_BINS:
            hint = suggestion(method, MOST_BINS)
            raise arguments[2].error(f"The methods are 'depth', 'width' and 'cluster'.{hint}")
        return Bins(of, _count(arguments[1], f"BINS by {method}", 1, MOST_BINS[method]), method)
    count = len(cuts.expressions) + 1
    if not 1 < count <= MOST_BINS["width"] or cuts.find(exp.Column):
        raise arguments[1].error("Give from 1 to 999 constant cut points, as in [18, 35, 65].")
    names = tuple(name.name for name in third.expressions if name.is_string) if third else ()
    if third and not len(third.expressions) == len(set(names)) == count:
        raise arguments[2].error(f"These cut points make {count} bins, so give {count} different names.")
    return Bins(of, count, cuts=tuple(cuts.expressions), names=names)


def _ranges(call: Fragment, arguments: list[Fragment], alias: str | None) -> Bins:
    if len(arguments) != 2:
        raise call.error("RANGES takes a column and a number of bins, as in RANGES(income, 10).")
    return Bins(_input(arguments[0], alias), _count(arguments[1], "RANGES", 2, MOST_RANGES), runs=True)


def _rollup(call: Fragment, arguments: list[Fragment], alias: str | None) -> Rollup:
    return Rollup(tuple(map(_input, arguments)), alias)


def _min_apriori(call: Fragment, arguments: list[Fragment], alias: str | None) -> MinApriori:
    if len(arguments) != 2:
        raise call.error("MIN_APRIORI takes an item and its amount, as in MIN_APRIORI(term, frequency).")
    return MinApriori(_input(arguments[0], alias), _input(arguments[1]))


def _under(of: Expression, edges: Fragment) -> Under:
    opening = edges.outermost()[-2:][0]
    inside = edges[opening:].inside_parentheses()
    if not opening or inside is None or len(columns := inside.listed("a column")) != 2:
        raise edges.error("UNDER takes a table and two of its columns, as in UNDER taxonomy(child, parent).")
    return Under(of, edges[:opening].text, _input(columns[0]), _input(columns[1]))


def _count(fragment: Fragment, what: str, least: int, most: int) -> int:
    count = fragment.number()
    if count is None or not (least <= count <= most and count.is_integer()):
        raise fragment.error(f"{what} takes a whole number of bins, from {least} to {most:,}.")
    return int(count)


# Beside one of these, `under` is a column.
_OPERATORS = frozenset(". + - * / % || = <> != < > <= >= :: AND OR NOT IS IN CASE WHEN THEN ELSE".split())
_CALLS: dict[str, Callable[[Fragment, list[Fragment], str | None], ItemForm]] = {
    "FLAGS": _flags,
    "LUMP": _lump,
    "BINS": _bins,
    "RANGES": _ranges,
    "ROLLUP": _rollup,
    "MIN_APRIORI": _min_apriori,
}
