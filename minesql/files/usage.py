"""Follows the columns of files through a query, by sqlglot's scopes, to find what it does with each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Flag, auto
from itertools import product

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.resolver import Resolver
from sqlglot.optimizer.scope import Scope, traverse_scope
from sqlglot.schema import MappingSchema

from minesql.engines.templates import quote_name
from minesql.engines.workspace import Workspace
from minesql.errors import StatementError
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Bins, Expression, Flags, MinApriori, Star, Under, inputs
from minesql.language.statement import Kind, Mine, Sessions, Statement

Origin = tuple[str, str]  # a table and its column, in lower case

# By sqlglot's names: what needs a number or a date, what compares by order, and what hands a value on.
_COMPUTES = re.compile(
    r"add|sub|mul|(int)?div|mod|pow|neg|abs|round|floor|ceil|ln|log|sqrt|sum|avg|median|stddev\w*|extract|year|"
    r"quarter|(month|week|day)\w*|hour|minute|timeto(str|unix)|(date|timestamp)(trunc|diff|bin|_part)"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d[ T\d:.]*")  # with DATE before it, or without
_KEY = "minesql_key"
_ORDERS = "gt gte lt lte between ordered min max greatest least".split()
_KEEPS = "case if coalesce nullif array arrayagg explode unnest anyvalue first min max".split()


class Use(Flag):
    NONE = 0
    READ = auto()
    GIVEN = auto()  # it is an item or a key
    KEY = auto()  # of the baskets
    SHOWN = auto()  # its value may end up in one, in a join's key, or in the result of plain SQL
    CONVERTED = auto()  # it is cast, or matched with another table's column
    ORDERED = auto()
    COMPUTED = auto()  # text won't do
    DATED = auto()  # it is compared with a date
    COMPARED = ORDERED | COMPUTED


class Usage:
    """`uses` has each column that the query reads, and `matched` the groups of columns whose values meet."""

    def __init__(self, query: str, files: dict[str, list[str]], work: Workspace, *, is_mined: bool) -> None:
        self.uses: dict[Origin, Use] = defaultdict(lambda: Use.NONE)
        self.matched: list[set[Origin]] = []
        self._files = files
        with suppress(SqlglotError, StatementError):
            tree = Fragment.of(re.sub(r"(?i)^explain(\s+analyze)?\b", "", query), work.dialect).parse()
            if self._follow(_qualified(tree, files, work), is_mined):
                return
        # Any column may then be shown. That is the safe side, on which none loses a spelling.
        self._mark([(file, name.lower()) for file in files for name in files[file]], Use.SHOWN)

    def _follow(self, tree: exp.Expr, is_mined: bool) -> bool:
        """Says whether every column could be followed."""
        scopes = traverse_scope(tree)
        self._scopes = {id(scope.expression): scope for scope in scopes}
        names = {name.name.lower() for name in tree.find_all(exp.Identifier)}
        self._mark(product(self._files, names), Use.READ)
        for node in tree.walk():
            if use := _use(node):
                self._mark(self._origins(node.iter_expressions()), use)
            elif isinstance(node, exp.EQ | exp.NEQ | exp.NullSafeEQ | exp.In):
                self.matched.append(origins := self._origins(node.iter_expressions()))
                self._mark(origins if len(dict(origins)) > 1 else (), Use.CONVERTED | Use.SHOWN)
        for output in _outputs(scopes[-1].expression) if scopes else ():
            self.matched.append(origins := self._origins([output]))
            self._mark(origins if is_mined else (), Use.GIVEN)
            self._mark(origins if output.alias.startswith(_KEY) else (), Use.KEY)
            self._mark(self._origins([output], stops=_hides), Use.SHOWN)
        has_star = any(select.is_star for select in tree.find_all(exp.Select))
        is_query = isinstance(tree, exp.Query | exp.Create | exp.Insert)
        return is_query and not (has_star or tree.find(exp.Pivot, exp.Columns, exp.TableColumn))

    def _mark(self, origins: Iterable[Origin], use: Use) -> None:
        for origin in origins:
            self.uses[origin] |= use

    def _origins(self, nodes: Iterable[exp.Expr], stops: Callable[..., bool] | None = None) -> set[Origin]:
        """The columns of tables whose values reach these expressions, other than through what `stops`."""
        found, seen, pending = set(), set(), list(nodes)
        while pending:
            if id(node := pending.pop()) in seen or (stops or _changes)(node):
                continue
            seen.add(id(node))
            if not isinstance(node, exp.Column):
                pending += _outputs(node) if isinstance(node, exp.Query) else node.iter_expressions()
                continue
            scope = self._scopes.get(id(node.parent_select))
            while scope and node.table not in scope.sources:
                scope = scope.parent
            if isinstance(source := scope and scope.sources[node.table], Scope):
                pending += _outputs(source.expression, node.name)
            else:
                found |= {(table, node.name.lower()) for table in ([source.name] if source else self._files)}
        return found


def as_query(statement: Statement, dialect: str) -> str:
    """A SELECT that gives a statement's items and keys, and computes what the statement computes."""
    forms, target = list(statement.items), statement.target
    measured = [Expression(statement.timing.time)] if statement.timing else []
    measured += [key for key in statement.group_by if isinstance(key, Sessions)]
    if target and (target.delta or statement.action == Mine(Kind.DEVIATIONS)):
        measured += inputs(target.form)
    elif target:
        forms.append(target.form)
    measured += [inputs(form)[-1] for form in forms if isinstance(form, Bins | MinApriori)]
    measured += [statement.value] if statement.value else []
    given = [one for form in forms for one in inputs(form) if not any(one is other for other in measured)]
    keys = [key for key in statement.group_by if not isinstance(key, Sessions)]
    given = [*keys, *given, *statement.partition_by]
    selected = [quote_name(one.sql, dialect) if one.sql == one.column else one.sql for one in given]
    selected += [f"({one.sql}) + 0" for one in measured]
    selected += [f"NOT ({statement.compare.sql})"] if statement.compare else []
    for clause in filter(None, (statement.having, *statement.returning, *statement.order_by)):
        selected += [f"{call.sql(dialect)} IS NULL" for call in clause.find_all(exp.AggFunc)]
    if statement.diverse and statement.diverse.by:
        selected.append(f"MAX({statement.diverse.by.sql(dialect)}) IS NULL")
    for edges in (form for form in forms if isinstance(form, Under)):
        ends = f"[{edges.child.sql}, {edges.parent.sql}]"
        selected.append(ends if edges.table == statement.source else f"(SELECT {ends} FROM {edges.table})")
    selected = [f"{sql} AS {_KEY if at < len(keys) else 'minesql'}_{at}" for at, sql in enumerate(selected)]
    for star in stars(statement):
        names = [*star.excluded, *(one.column or one.sql for one in measured)]
        left_out = ", ".join(quote_name(name, dialect) for name in names)
        selected.append(".".join(filter(None, (star.table, "*"))) + (left_out and f" EXCLUDE ({left_out})"))
    where = statement.where or "true"
    return statement.in_scope(f"SELECT {', '.join(selected)} FROM {statement.source}\nWHERE {where}")


def stars(statement: Statement) -> list[Star]:
    parts = [one for form in statement.items for one in (form.columns if isinstance(form, Flags) else [form])]
    return [part for part in parts if isinstance(part, Star)]


def _qualified(tree: exp.Expr, files: dict[str, list[str]], work: Workspace) -> exp.Expr:
    """With every * spelled out, and each column's table named."""
    schema: dict[str, object] = {file: dict.fromkeys(names, "TEXT") for file, names in files.items()}
    sources = [source for scope in traverse_scope(tree) for source in scope.sources.values()]
    for table in (source for source in sources if isinstance(source, exp.Table)):
        if isinstance(table.this, exp.Identifier) and table.name not in files:
            columns = work.columns(".".join(part.sql(work.dialect) for part in table.parts))
            schema[table.name] = {column.name: "TEXT" for column in columns}
    known = MappingSchema(schema, dialect=work.dialect)
    tree = qualify(tree, dialect=work.dialect, schema=known, validate_qualify_columns=False)
    for scope in traverse_scope(tree):  # the oldest sqlglot that is allowed leaves a natural join as it is
        names = Resolver(scope, known).get_source_columns
        for join in (join for join in scope.find_all(exp.Join) if join.method == "NATURAL"):
            own = join.alias_or_name
            for other, name in product(scope.selected_sources.keys() - {own}, names(own)):
                if name in names(other):
                    join.on(exp.column(name, other).eq(exp.column(name, own)), copy=False)
    return tree


def _outputs(query: exp.Expr, name: str | None = None) -> list[exp.Expr]:
    """The expressions that give a query's column, or all of its columns, in every branch of a UNION."""
    if isinstance(query, exp.Subquery | exp.Lateral):
        return _outputs(query.this, name)
    if isinstance(query, exp.SetOperation):
        others = dict(zip(query.left.named_selects, query.right.named_selects, strict=False))
        other = name if query.args.get("by_name") else others.get(name or "", name)
        return _outputs(query.left, name) + _outputs(query.right, other)
    if isinstance(query, exp.Select):
        return [output for output in query.selects if name in (None, output.alias_or_name)]
    return [query]


def _use(node: exp.Expr) -> Use | None:
    """What a node does with its operands."""
    operands = list(node.iter_expressions())
    if node.key in (*_ORDERS, "eq", "neq", "in") and any(_DATE.fullmatch(one.name) for one in operands):
        return Use.COMPUTED | Use.DATED
    if _computes(node) or (node.key in _ORDERS and any(one.is_number or _converts(one) for one in operands)):
        return Use.COMPUTED
    return Use.ORDERED if node.key in _ORDERS else Use.CONVERTED if _converts(node) else None


def _converts(node: exp.Expr) -> bool:
    return isinstance(node, exp.Cast) and not node.is_type(*exp.DataType.TEXT_TYPES)


def _computes(node: exp.Expr) -> bool:
    return bool(_COMPUTES.fullmatch(node.name.lower() if isinstance(node, exp.Anonymous) else node.key))


def _hides(node: exp.Expr) -> bool:
    return isinstance(node, exp.Predicate) or _computes(node)


def _changes(node: exp.Expr) -> bool:
    return _hides(node) or (isinstance(node, exp.Func | exp.DPipe) and node.key not in _KEEPS)
