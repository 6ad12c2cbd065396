"""Turns source rows into a corpus."""

from __future__ import annotations

from collections import abc
from dataclasses import replace
from typing import Any

from sqlglot import exp

from minesql.engines.base import Family
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.corpus import Corpus
from minesql.items.fitted import Fitted, Saved
from minesql.items.forms import map_forms
from minesql.items.mapping import TEXT, Mapping, Reader
from minesql.items.resolve import resolve_forms
from minesql.items.source import Source, SourceColumns, read_source
from minesql.items.target import BasketTarget, plan_target
from minesql.language.item_forms import Expression, MinApriori, inputs
from minesql.language.statement import Kind, Mine, Statement


class Encoder:
    """Reads a statement's source when it is made, and codes the items once their thresholds are known.

    `attributes` names what conditions ask of each item: a source column, or an aggregate over its rows.
    `kind` is that of the saved patterns, if the statement isn't a MINE. Given `fitted`, nothing is fitted.
    """

    def __init__(
        self,
        statement: Statement,
        work: Workspace,
        attributes: abc.Mapping[str, exp.Expr],
        *,
        kind: Kind | None = None,
        fitted: Saved | None = None,
    ) -> None:
        kind = statement.action.kind if isinstance(statement.action, Mine) else kind
        self._statement = statement
        self._work = work
        self._attributes = attributes
        self._forms = forms = resolve_forms(statement, work, kind)
        self._columns = columns = SourceColumns(work.dialect)
        for expression in (expression for form in forms.items for expression in inputs(form)):
            columns.add(expression.sql)
        target = plan_target(statement, work, columns, kind)
        self._readings = {name: columns.rewrite(expression) for name, expression in attributes.items()}
        self.source: Source = read_source(statement, work, columns, target.sql if target else None)

        keys = [f"p{index}" for index in range(len(statement.partition_by))]
        self._fitted = Fitted(work, self.source.parts, keys, fitted)
        self._mappings: list[Mapping] = []
        self._first_target = 0  # among the mappings
        if forms.plain:
            whole = self.source.types[columns.add(forms.plain.sql)]
            own = whole.element or whole
            if not (statement.group_by or whole.element or statement.target):
                work.notice("Without GROUP BY each row is a basket, so no basket here has two items.")
            self._is_enum = own.family == Family.ENUM
            self.label_type = TEXT if self._is_enum else own
        else:
            self._map(target)

    def encode(self, thresholds: Table, wanted: Relation | None = None) -> Corpus:
        """`wanted` has part, label for items to number however rare they are."""
        work, statement, plain = self._work, self._statement, self._forms.plain
        single = {name: read.name for name, read in self._readings.items() if isinstance(read, exp.Column)}
        nested = {name: work.translate(read) for name, read in self._readings.items() if name not in single}
        shared = {"partitioned": bool(statement.partition_by), "timed": statement.timing is not None}
        shared_too, folder = (
            (self._plain_values(plain), "items") if plain else (self._mapped_values(), "items/forms")
        )
        values = shared | shared_too
        types = self.source.types
        catalog = work.table(f"{folder}/catalog", plain=single, nested=nested, types=types, **values)
        self._check_labels_differ(catalog)
        self._check_one_value_each(catalog, list(single))
        codes = work.table(
            "items/codes", catalog=catalog, thresholds=thresholds, wanted=wanted, label_type=self.label_type
        )
        occurrences = work.table(f"{folder}/occurrences", codes=codes, **values)
        items = work.table(
            "items/items",
            codes=codes,
            occurrences=occurrences,
            attributes=list(self._attributes),
            attribute=plain.name if plain else None,
            **shared,
        )
        ancestries = [mapping.ancestry for mapping in self._mappings if mapping.ancestry]
        rivals = [mapping.rivals or mapping.ancestry for mapping in self._mappings if mapping.ancestry]
        return Corpus(
            self.source,
            thresholds,
            catalog,
            items,
            occurrences,
            self.label_type,
            conflicts=work.table("items/forms/pairs", codes=codes, pairs=rivals, both_ways=True)
            if rivals
            else None,
            ancestors=work.subquery("items/forms/pairs", codes=codes, pairs=ancestries, both_ways=False)
            if rivals
            else None,
            fitted=self._fitted,
            attribute=plain.name if plain else None,
        )

    def _map(self, target: BasketTarget | None) -> None:
        work, source, forms = self._work, self.source, self._forms
        read = sorted(
            {column.name for tree in self._readings.values() for column in tree.find_all(exp.Column)}
        )
        asked = [name for name in read if name in source.types]
        is_read_often = sum(len(inputs(form)) for form in forms.every) > 1
        reader = Reader(
            work,
            self._statement,
            work.table("items/forms/rows", rows=source.rows)
            if source.is_joined and is_read_often
            else source.rows,
            self._columns.names,
            source.types,
            (*asked, *(["time"] if self._statement.timing else [])),
            source.parts,
            self._fitted,
        )
        self._mappings, self.label_type = map_forms(
            reader, forms.items, forms.starred, alone=len(forms.every) == 1
        )
        self._first_target = len(self._mappings)
        if forms.target and target:
            if target.aggregate:
                baskets = work.subquery("items/forms/targets", source=source, absent=asked)
                types = {column.name: column.type for column in work.columns(baskets)}
                reader = replace(reader, rows=baskets, columns={target.aggregate.sql: "target"}, types=types)
            self._mappings += map_forms(reader, [forms.target], (), alone=False)[0]
        self._asked = asked

    def _mapped_values(self) -> dict[str, Any]:
        may_repeat = bool(self._statement.group_by) or any(mapping.may_repeat for mapping in self._mappings)
        return {
            "mappings": self._mappings,
            "first_target": self._first_target,
            "asked": self._asked,
            "may_repeat": may_repeat,
        }

    def _plain_values(self, plain: Expression) -> dict[str, Any]:
        work, source, form = self._work, self.source, self._forms.items[0]
        item = self._columns.add(plain.sql)
        is_list = source.types[item].element is not None
        mentions = work.subquery("items/mentions", rows=source.rows, item=item, is_list=is_list)
        amount = self._checked_amount(form, mentions) if isinstance(form, MinApriori) else None
        return {"mentions": mentions, "is_enum": self._is_enum, "amount": amount}

    def _checked_amount(self, form: MinApriori, mentions: Relation) -> str:
        amount = self._columns.add(form.amount.sql)
        if not (of := self.source.types[amount]).family.is_number:
            raise StatementError(
                f"MIN_APRIORI needs amounts that are numbers, but {form.amount.sql} is {of.sql}."
            )
        for label, value in self._work.fetch("items/unusable_amount", mentions=mentions, amount=amount):
            raise DataError(
                f"MIN_APRIORI takes no negative or infinite amount, but {form.amount.sql} is {value} for the "
                f"item {label}. Leave such rows out with WHERE."
            )
        return amount

    def _check_labels_differ(self, catalog: Table) -> None:
        if len(self._mappings) > 1 and not all(mapping.is_prefixed for mapping in self._mappings):
            for (label,) in self._work.fetch("items/forms/shared_label", catalog=catalog):
                raise DataError(
                    f"Two item forms both give the label {label}. Name one, as in ROLLUP(...) AS place."
                )

    def _check_one_value_each(self, catalog: Table, names: list[str]) -> None:
        for name in names:
            for label, least, greatest in self._work.fetch("items/ambiguous", catalog=catalog, name=name):
                column = self._attributes[name].sql("duckdb")
                raise DataError(
                    f"{column} has more than one value for the item {label}, such as {least} and {greatest}. "
                    f"Say which one to use by nesting an aggregate, as in SUM(AVG({column})) or "
                    f"MAX(MIN({column}))."
                )
