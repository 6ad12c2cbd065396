"""Turns source rows into a corpus."""

from __future__ import annotations

from collections import abc
from functools import partial
from typing import NamedTuple

from sqlglot import exp

from minesql.engines.templates import Sql
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.items.corpus import ENCODE, Corpus, Gathered
from minesql.items.fitted import Fitted
from minesql.items.mapped import MappedItems
from minesql.items.plain import PlainItems
from minesql.items.recall import Recall
from minesql.items.resolve import resolve_forms
from minesql.items.source import Source, SourceColumns, read_source
from minesql.items.target import plan_target
from minesql.items.values import read_values, value_column
from minesql.language.item_forms import inputs
from minesql.language.statement import Kind, Mine, Statement
from minesql.planner.hints import varying_attribute

_MASK_BITS = 63
_LEAST_MASK_DENSITY = 1 / 3


class Sieve(NamedTuple):
    """What is worth gathering. Each relation has the column `item`."""

    items: Relation | None = None  # only these
    required: abc.Sequence[Relation] = ()  # only the baskets that hold an item of each


Sift = abc.Callable[[Relation], Sieve]


class Encoder:
    """Reads a statement's source when it is made, and codes the items once their thresholds are known.

    `attributes` names what conditions ask of each item: a source column, or an aggregate over its rows.
    `kind` is that of the saved patterns, if the statement isn't a MINE. `recall` gives their items, given the
    partitions, and then nothing is fitted.
    """

    def __init__(
        self,
        statement: Statement,
        work: Workspace,
        attributes: abc.Mapping[str, exp.Expr],
        *,
        kind: Kind | None = None,
        recall: abc.Callable[[Table], Recall] | None = None,
    ) -> None:
        kind = statement.action.kind if isinstance(statement.action, Mine) else kind
        self._statement = statement
        self._work = work
        self._attributes = attributes
        forms = resolve_forms(statement, work, kind)
        columns = SourceColumns(work.dialect)
        for expression in (expression for form in forms.items for expression in inputs(form)):
            columns.add(expression.sql)
        target = plan_target(statement, work, columns, kind)
        self._value = value_column(statement, work, columns)
        self._readings = {name: columns.rewrite(expression) for name, expression in attributes.items()}
        self.source: Source = read_source(statement, work, columns, target.sql if target else None)

        keys = [f"p{index}" for index in range(len(statement.partition_by))]
        self._fitted = Fitted(self.source.parts, {key: self.source.types[key] for key in keys})
        self._items: PlainItems | MappedItems
        if forms.plain:
            self._items = PlainItems(statement, work, self.source, columns, forms.plain, forms.items[0])
        else:
            read = {column.name for tree in self._readings.values() for column in tree.find_all(exp.Column)}
            asked = sorted(read & self.source.types.keys())
            recalled = recall(self.source.parts) if recall else None
            self._items = MappedItems(
                statement, work, self.source, columns, forms, target, asked, self._fitted, recalled
            )
        self._attribute = forms.plain.name if forms.plain else None
        self.label_type = self._items.label_type

    def encode(self, thresholds: Table, wanted: Relation | None = None, sift: Sift | None = None) -> Corpus:
        """`wanted` has part, label for items to number however rare they are.

        `sift` is given the items before any basket is gathered, with upper bounds for counts, and says what
        to leave out. Counts are then those of what is left.
        """
        work = self._work
        single = {name: read.name for name, read in self._readings.items() if isinstance(read, exp.Column)}
        nested = {name: work.translate(read) for name, read in self._readings.items() if name not in single}
        catalog = self._items.catalog(single, nested)
        self._check_one_value_each(catalog, list(single))
        codes = work.table(
            ENCODE.codes(catalog=catalog, thresholds=thresholds, wanted=wanted, label_type=self.label_type)
        )
        conflicts, ancestors = self._items.relatives(codes)
        # The measures of a hierarchy recount ancestors, whatever the conditions say of them. In a sequence,
        # a dropped item may still mark a time.
        sieve = (
            sift(self._counted(codes, None))
            if sift and not (ancestors or self._statement.timing)
            else Sieve()
        )
        occurrences = self._occurrences(codes, sieve)
        return Corpus(
            self.source,
            thresholds,
            catalog,
            work.table(self._counted(codes, occurrences)),
            occurrences,
            self.label_type,
            self._fitted,
            conflicts,
            ancestors,
            self._attribute,
            read_values(
                self._statement, work, self.source, column, partial(self._items.valued, codes, column)
            )
            if (column := self._value)
            else None,
        )

    def _counted(self, codes: Table, occurrences: Table | None) -> Sql:
        return ENCODE.items(
            codes=codes,
            occurrences=occurrences,
            attributes=list(self._attributes),
            attribute=self._attribute,
            timed=self._statement.timing is not None,
        )

    def _occurrences(self, codes: Table, sieve: Sieve) -> Table:
        """The pass that gathers the baskets, and the quickest way to merge their repeats."""
        work, source = self._work, self.source

        def lines_of(items: Relation | None) -> Sql:
            return self._items.lines(
                work.table(ENCODE.some_codes(codes=codes, items=items)) if items else codes
            )

        lines = lines_of(sieve.items)
        if sieve.required:
            lines = ENCODE.with_required(lines=lines, required=[lines_of(items) for items in sieve.required])
        if not self._items.may_repeat:
            return work.table(lines)
        if self._statement.timing or not work.abilities.groups_in_arrays:
            return work.table(ENCODE.occurrences(lines=lines))
        basket_length = (source.row_count or 0) / (source.basket_count or 1)
        if 0 < (codes.rows or 0) <= min(_MASK_BITS, basket_length / _LEAST_MASK_DENSITY):
            return work.table(ENCODE.occurrences_by_mask(lines=lines, codes=codes))
        return Gathered(work.table(ENCODE.gathered(lines=lines)))

    def _check_one_value_each(self, catalog: Table, names: list[str]) -> None:
        for name in names:
            for label, least, greatest in self._work.check(
                ENCODE.ambiguous(catalog=catalog, name=name),
                fault="a column has more than one value for an item. Use VALUE, or nest: MAX(MIN(price))",
            ):
                raise varying_attribute(self._attributes[name], self._statement, label, least, greatest)
