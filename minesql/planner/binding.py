"""Gives each name in HAVING, RETURNING and ORDER BY its meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlglot import exp

from minesql.errors import StatementError, suggestion
from minesql.language.statement import Statement
from minesql.planner.expressions import (
    ITEM_NAMES,
    LISTS,
    aggregates,
    bare,
    conjuncts,
    is_aggregate,
    is_fixed,
    name_of,
    names,
    number,
    parse_formula,
    pattern_column,
)
from minesql.planner.hints import WITHIN, UnknownColumnError
from minesql.planner.scopes import ColumnNames, free_columns, with_plain_names, within_scope

_RULE_NAMES = ("antecedent", "consequent", "confidence", "lift")
_YIELDING = ("label",)  # so common a name that an alias hides the column, unlike any other


@dataclass(frozen=True)
class Vocabulary:
    """The names that one kind of pattern offers."""

    defaults: tuple[str, ...]
    columns: frozenset[str]  # all of them, formulas too
    formulas: Mapping[str, str] = field(default_factory=dict)  # over other columns and item aggregates
    functions: frozenset[str] = frozenset()  # name(0.1) binds to a column called "name(0.1)"
    refused: Mapping[str, str] = field(default_factory=dict)  # the reason, by name
    has_sides: bool = False
    synonyms: Mapping[str, str] = field(default_factory=dict)  # the column that each stands for


@dataclass(frozen=True)
class Condition:
    """One AND term of HAVING."""

    text: str
    tree: exp.Expr
    is_structural: bool = False  # implied by another clause, and so pushed down whatever the options


@dataclass(frozen=True)
class Query:
    """Bound expressions: a pattern's columns are marked, and in aggregates a0, a1, ... are attributes."""

    conditions: tuple[Condition, ...]
    outputs: tuple[tuple[str, exp.Expr], ...]
    order: tuple[exp.Ordered, ...]
    limit: int | None
    partition_keys: tuple[str, ...]  # p0, p1, ...
    attributes: Mapping[str, exp.Expr]  # a source column, or an aggregate over an item's rows
    diverse_by: exp.Expr | None = None  # over one item, as in an aggregate

    @property
    def expressions(self) -> list[exp.Expr]:
        conditions = [condition.tree for condition in self.conditions]
        return [*conditions, *(output for _, output in self.outputs), *self.order]

    @property
    def names(self) -> set[str]:
        return set().union(*map(names, self.expressions))


def bind(statement: Statement, vocabulary: Vocabulary, names_in: ColumnNames) -> Query:
    binder = _Binder(statement, vocabulary, names_in)
    outputs = binder.outputs()
    conditions = [Condition(_written(term), binder.bind(term)) for term in conjuncts(statement.having)]
    order = [key for entry in statement.order_by for key in binder.ordering(entry, outputs)]
    keys = tuple(binder.partition_keys.values())
    by = binder.over_items(statement.diverse.by) if statement.diverse and statement.diverse.by else None
    return Query(
        tuple(conditions), tuple(outputs), tuple(order), statement.limit, keys, binder.attributes, by
    )


def _written(expression: exp.Expr) -> str:
    text = expression.sql("duckdb", comments=False)
    return text.replace("LENGTH(", "len(").replace("ARRAY_AGG(", "list(")


class _Binder:
    def __init__(self, statement: Statement, vocabulary: Vocabulary, names_in: ColumnNames) -> None:
        self._names_in = names_in
        self._statement = statement
        self._vocabulary = vocabulary
        self._aliases: dict[str, exp.Expr] = {}
        self.attributes: dict[str, exp.Expr] = {}
        self.partition_keys = {key.name.lower(): f"p{at}" for at, key in enumerate(statement.partition_by)}
        if len(self.partition_keys) < len(statement.partition_by):
            raise StatementError("Two partition keys have one name. Rename one with AS.")
        for name in self.partition_keys.keys() & set(vocabulary.defaults):
            raise StatementError(f"The result already has a column {name}. Rename the partition key with AS.")

    def outputs(self) -> list[tuple[str, exp.Expr]]:
        keys = [(key.name, f"p{index}") for index, key in enumerate(self._statement.partition_by)]
        outputs: list[tuple[str, exp.Expr]] = []
        for entry in self._statement.returning or [exp.Star()]:
            if isinstance(entry, exp.Star):
                outputs += [(name, pattern_column(key)) for name, key in keys]
                outputs += [(name, self.bind(exp.column(name))) for name in self._vocabulary.defaults]
                outputs = self._excluding(outputs, entry)
                continue
            bound = self.bind(entry.unalias())
            outputs.append((entry.alias_or_name if _is_named(entry) else _written(entry), bound))
            if isinstance(entry, exp.Alias):
                self._aliases[entry.alias.lower()] = bound
        if not outputs:
            raise StatementError("RETURNING excludes every column. Keep at least one.")
        unique: dict[str, tuple[str, exp.Expr]] = {}
        for name, bound in outputs:
            if unique.setdefault(name.lower(), (name, bound))[1] != bound:
                raise StatementError(f"RETURNING gives two columns called {name}. Rename one with AS.")
        return list(unique.values())

    def ordering(self, entry: exp.Ordered, outputs: list[tuple[str, exp.Expr]]) -> list[exp.Ordered]:
        key = entry.this
        if isinstance(key, exp.Var) and key.name.upper() == "ALL":
            keys = [output for _, output in outputs]
        elif key.is_int:
            if not 1 <= key.to_py() <= len(outputs):
                raise StatementError(f"ORDER BY {key.sql()}: the result has {len(outputs)} columns.")
            keys = [outputs[key.to_py() - 1][1]]
        elif isinstance(key, exp.Column) and not key.table and key.name.lower() in self._aliases:
            keys = [self._aliases[key.name.lower()]]
        elif key.is_string:
            raise StatementError(f"ORDER BY {key.sql()} sorts by a constant. Name a column without quotes.")
        else:
            keys = [self.bind(key)]
        varying = [bound for bound in keys if not is_fixed(bound)]  # a constant 1 would name a column
        direction = {"desc": bool(entry.args.get("desc")), "nulls_first": entry.args["nulls_first"]}
        return [exp.Ordered(this=bound.copy(), **direction) for bound in varying]

    def bind(self, expression: exp.Expr) -> exp.Expr:
        bound = with_plain_names(expression, self._known()).transform(self._bind_outer)
        return bound.transform(_as_support) if "support" in self._vocabulary.formulas else bound

    def over_items(self, expression: exp.Expr) -> exp.Expr:
        """An expression that has a value for each item, as the argument of an aggregate does."""
        bound: exp.Expr = self.bind(exp.Max(this=exp.paren(expression))).this
        return bound

    def _known(self) -> list[str]:
        return [*self._vocabulary.columns, *self.partition_keys, *self._aliases]

    def _excluding(self, outputs: list[tuple[str, exp.Expr]], star: exp.Star) -> list[tuple[str, exp.Expr]]:
        if any(value for name, value in star.args.items() if name != "except_"):
            raise StatementError("In RETURNING, * takes only EXCLUDE. List the columns to change.")
        excluded = {column.name.lower() for column in star.args.get("except_") or ()}
        for name in excluded - {name.lower() for name, _ in outputs}:
            raise StatementError(f"* has no column {name} to exclude.{suggestion(name, dict(outputs))}")
        return [(name, bound) for name, bound in outputs if name.lower() not in excluded]

    def _bind_outer(self, node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Window):
            raise StatementError(
                "A window function can't stand inside MINE. Put it outside: SELECT ... FROM (MINE ...)."
            )
        if isinstance(node, exp.Columns):
            raise StatementError("COLUMNS can't stand here. Put it outside: SELECT ... FROM (MINE ...).")
        if isinstance(node, exp.Select | exp.SetOperation):
            return self._bind_subquery(node, in_aggregate=False)
        if is_aggregate(node):
            return self._bind_aggregate(node)
        if isinstance(node, exp.Anonymous) and node.name.lower() in self._vocabulary.functions:
            argument = number(node.expressions[0]) if len(node.expressions) == 1 else None
            if argument is None:
                raise StatementError(f"{node.name} takes one number, as in {node.name}(0.1).")
            return pattern_column(f"{node.name.lower()}({argument!r})")
        if isinstance(node, exp.Anonymous) and node.name.lower() in self._vocabulary.refused:
            raise StatementError(self._vocabulary.refused[node.name.lower()])
        return self._bind_name(node) if isinstance(node, exp.Column) else node

    def _bind_name(self, column: exp.Column) -> exp.Expr:
        name, vocabulary = column.name.lower(), self._vocabulary
        if name in self.partition_keys:
            return pattern_column(self.partition_keys[name])
        if name in self._aliases and name in _YIELDING:
            return exp.paren(self._aliases[name])
        if name in vocabulary.formulas:
            formula = parse_formula(vocabulary.formulas[name])
            if aggregates(formula):  # written out, so that the planner can reason about it
                return exp.paren(self.bind(formula))
        if name in vocabulary.columns and not column.table:
            bound = pattern_column(vocabulary.synonyms.get(name, name))
            bound.meta["nested"] = bool(self._statement.timing) and name in LISTS and name != "items"
            return bound
        if name in self._aliases:
            return exp.paren(self._aliases[name])
        if name in vocabulary.refused:
            raise StatementError(vocabulary.refused[name])
        if name in ITEM_NAMES:
            raise StatementError(f"{name} belongs to each item. Use it in an aggregate, such as MAX({name}).")
        if name in _RULE_NAMES and not vocabulary.has_sides and "items" in vocabulary.columns:
            rules = "SEQUENTIAL RULES" if self._statement.timing else "RULES"
            raise StatementError(f"These patterns have no column {name}. For that, MINE {rules}.")
        raise UnknownColumnError(column, self._known(), vocabulary.defaults)

    def _bind_subquery(self, query: exp.Query, *, in_aggregate: bool) -> exp.Expr:
        """As in SQL, a name is that of the subquery's own tables if they have it."""
        bound, known = query.copy(), self._known()
        candidates = [
            column
            for column in bound.find_all(exp.Column)
            if not column.is_star and (in_aggregate or (not column.table and column.name.lower() in known))
        ]
        for column in free_columns(bound, candidates, self._statement, self._names_in):
            column.replace(self._bind_inner(column) if in_aggregate else self._bind_name(column).copy())
        return within_scope(bound, self._statement)

    def _bind_aggregate(self, aggregate: exp.Expr) -> exp.Expr:
        bound = aggregate.copy()
        function = bound
        while isinstance(function, exp.Filter | exp.WithinGroup | exp.IgnoreNulls):
            function = function.this
        if isinstance(function, exp.Count) and (
            function.this is None or function.this.is_star or isinstance(bare(function.this), exp.Literal)
        ):
            raise StatementError(
                "COUNT(*) is ambiguous here. Write n for the number of baskets that hold the pattern, size "
                "for its number of items, or COUNT(item_label) FILTER (...) for some of them. To pick "
                "baskets by their size, use a subquery in WHERE."
            )
        if isinstance(function, exp.AggFunc) and not any(function.iter_expressions()):
            raise StatementError(f"{function.sql_name()} needs an argument: a source column, or item_label.")
        own, earlier = {id(function), id(bound)}, set(self.attributes)

        def is_leaf(node: exp.Expr) -> bool:
            is_nested = is_aggregate(node) and id(node) not in own
            return is_nested or isinstance(node, exp.Column | exp.Select | exp.SetOperation)

        for node in [node for node in bound.dfs(prune=is_leaf) if is_leaf(node)]:
            if isinstance(node, exp.Query):
                node.replace(self._bind_subquery(node, in_aggregate=True))
            else:
                node.replace(self._bind_inner(node))
        for name in self.attributes.keys() - earlier:
            self.attributes[name].meta[WITHIN] = aggregate.copy()
        return bound

    def _bind_inner(self, node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Column) and (first := node.parts[0].name.lower()) in ITEM_NAMES:
            if first == "item_side" and not self._vocabulary.has_sides:
                raise StatementError("item_side needs patterns with two sides, such as RULES.")
            return node if node.table else exp.column(first)
        name = next((name for name, known in self.attributes.items() if known == node), None)
        name = name or f"a{len(self.attributes)}"
        self.attributes.setdefault(name, node.copy())
        return exp.column(name)


def _as_support(node: exp.Expr) -> exp.Expr:
    """n / n_total is support, which the planner knows as a threshold."""
    if not isinstance(node, exp.Div) or name_of(_unwidened(node.right)) != "n_total":
        return node
    return pattern_column("support") if name_of(_unwidened(node.left)) == "n" else node


def _unwidened(operand: exp.Expr) -> exp.Expr:
    """Without the ::DOUBLE or * 1.0 that some dialects need to divide counts."""
    node = bare(operand)
    if isinstance(node, exp.Cast) and node.to.is_type("double"):
        return bare(node.this)
    if isinstance(node, exp.Mul) and 1 in (number(node.left), number(node.right)):
        return node.right if number(node.left) == 1 else node.left
    return node


def _is_named(entry: exp.Expr) -> bool:
    return isinstance(entry, exp.Alias | exp.Column)
