"""COMPARE: puts each basket in the test group or the control group."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError, counted
from minesql.language.fragment import Fragment
from minesql.language.item_forms import Expression
from minesql.language.statement import Statement
from minesql.planner.expressions import aggregates, outer_nodes

GROUPS = SqlFile("items/groups")
_MUCH_LONGER = 1.25  # times the other group's mean size


class _Columns(Protocol):
    def add(self, sql: str) -> str: ...

    def rewrite(self, expression: exp.Expr) -> exp.Expr: ...


@dataclass(frozen=True)
class Groups:
    baskets: Relation  # part, basket, is_test
    smaller: str  # "test" or "control", over all partitions


class Splitter:
    """Asks for the condition's columns when it is made. `label` and then `split` act on the source's copy."""

    def __init__(self, statement: Statement, work: Workspace, columns: _Columns) -> None:
        assert statement.compare is not None
        self._work = work
        self._condition = condition = statement.compare
        self._is_grouped = bool(statement.group_by)
        tree = None if condition.column else Fragment.of(condition.sql, work.dialect).parse(work.dialect)
        self._is_aggregate = bool(tree and not tree.find(exp.Window) and aggregates(tree))
        if tree and self._is_aggregate:
            self._check_aggregate(tree)
            self._sql = columns.rewrite(tree).sql(work.dialect)
        else:
            self._sql = columns.add(condition.sql)
        items = [form.sql for form in statement.items if isinstance(form, Expression)]
        self._items = [columns.add(sql) for sql in items]

    def label(
        self, snapshot: Table, types: dict[str, Type], by: list[str], keys: list[str], required: list[str]
    ) -> Table:
        """Decides each basket's group, and returns the snapshot without the baskets that have none."""
        work, self._by, self._keys = self._work, by, keys
        self._check_type(snapshot, types)
        labels = GROUPS.labels(
            snapshot=snapshot,
            keys=by + keys,
            required=required,
            condition=self._sql,
            is_aggregate=self._is_aggregate,
            is_grouped=self._is_grouped,
            lists=[name for name in self._items if types[name].element],
        )
        self._labels = work.table(labels) if self._is_grouped else labels
        if self._is_grouped and not self._is_aggregate:
            self._check_one_value_each()
        unlabelled = work.estimate(GROUPS.unlabelled(labels=self._labels), default=None)
        if unlabelled == 0:
            return snapshot
        if unlabelled:
            work.notice(f"Left out {counted(unlabelled, 'basket')} where COMPARE is NULL.")
        kept = GROUPS.labelled_rows(snapshot=snapshot, labels=self._labels, partition_keys=by, keys=keys)
        return work.table(kept)

    def split(self, parts: Table, baskets: Relation | None) -> tuple[Table, Groups]:
        """The partitions with each group's number of baskets. `baskets` is None if k0 numbers them."""
        work = self._work
        numbered = GROUPS.baskets(
            labels=self._labels, baskets=baskets, partition_keys=self._by, keys=self._keys
        )
        members = work.table(numbered) if baskets else numbered
        sizes = work.table(GROUPS.sizes(baskets=members))
        fault = "COMPARE must be true for some baskets and false for others"
        for test, control in work.check(GROUPS.empty_group(sizes=sizes), fault=fault):
            held = "true for every" if test else "false for every" if control else "neither for any"
            raise DataError(f"{fault}, but {self._condition.name} is {held} basket.")
        smaller = "test"
        for test, control, test_size, control_size in work.advice(GROUPS.totals(sizes=sizes)):
            smaller = "test" if test <= control else "control"
            self._notice_sizes(test_size, control_size)
        return work.table(GROUPS.partitions(parts=parts, sizes=sizes)), Groups(members, smaller)

    def _check_aggregate(self, tree: exp.Expr) -> None:
        if not self._is_grouped:
            raise StatementError(
                f"COMPARE can be an aggregate such as {self._condition.name} only with GROUP BY."
            )
        for column in outer_nodes(tree):
            if isinstance(column, exp.Column):
                name = column.sql(self._work.dialect)
                raise StatementError(
                    f"COMPARE has both an aggregate and {name}, which belongs to each row. Put that in an "
                    f"aggregate too, such as MAX({name})."
                )

    def _check_type(self, snapshot: Table, types: dict[str, Type]) -> None:
        if self._is_aggregate:
            of = self._work.columns(GROUPS.condition(snapshot=snapshot, condition=self._sql))[0].type
        else:
            of = types[self._sql]
        if of.family not in (Family.BOOLEAN, Family.UNKNOWN):
            name = self._condition.written
            example = f"{name} > 0" if of.family.is_number else f"{name} = '...'"
            raise StatementError(
                f"COMPARE takes a condition, but {name} is {of.sql}. Say which baskets are the test group, "
                f"as in {example}."
            )

    def _check_one_value_each(self) -> None:
        varying = GROUPS.varying(labels=self._labels, keys=self._keys)
        for key in self._work.check(varying, fault="COMPARE varies within a basket"):
            name = self._condition.written
            raise DataError(
                f"A basket is in one group, but {name} varies within the basket {', '.join(map(str, key))}. "
                f"Decide by an aggregate, such as COMPARE BOOL_OR({name}), or add it to GROUP BY."
            )

    def _notice_sizes(self, test: float, control: float) -> None:
        if max(test, control) >= _MUCH_LONGER * min(test, control) and test != control:
            self._work.notice(
                f"The groups' baskets differ in size: the mean is {test:,.1f} in the test group and "
                f"{control:,.1f} in control. Longer ones hold more of everything, so many patterns may "
                "differ for that reason alone. For histories, compare equal windows of time."
            )
