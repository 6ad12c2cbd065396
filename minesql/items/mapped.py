"""Items that forms make of raw values, such as bins and attribute=value. Their labels are text."""

from collections.abc import Sequence
from dataclasses import replace

from minesql.engines.templates import Sql
from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.errors import DataError
from minesql.items.fitted import FORMS, Fitted
from minesql.items.forms import map_forms
from minesql.items.mapping import Reader
from minesql.items.recall import Recall
from minesql.items.resolve import Forms
from minesql.items.source import SOURCE, Source, SourceColumns
from minesql.items.target import BasketTarget
from minesql.items.values import VALUES
from minesql.language.item_forms import Rollup, Under, inputs
from minesql.language.statement import Statement

_MOST_PLANNED_READS = 100  # each is planned with every column, unless the rows are a table


class MappedItems:
    def __init__(
        self,
        statement: Statement,
        work: Workspace,
        source: Source,
        columns: SourceColumns,
        forms: Forms,
        target: BasketTarget | None,
        asked: Sequence[str],
        fitted: Fitted,
        recall: Recall | None,
    ) -> None:
        """`asked` are the source's columns that conditions ask about."""
        self._work = work
        reads = sum(len(inputs(form)) for form in forms.every)
        is_worth_storing = reads > (1 if source.is_joined else _MOST_PLANNED_READS)
        rows = work.table(TABLES.stacked(relations=[source.rows])) if is_worth_storing else source.rows
        valued = list(
            dict.fromkeys([*asked, *([columns.add(statement.value.sql)] if statement.value else [])])
        )
        carried = (*valued, *(["time"] if statement.timing else []))
        reader = Reader(
            work, statement, rows, columns.names, source.types, carried, source.parts, fitted, recall
        )
        mappings, self.label_type = map_forms(reader, forms.items, forms.starred, alone=len(forms.every) == 1)
        self._first_target = len(mappings)
        if forms.target and target:
            if target.aggregate:
                baskets = SOURCE.target_rows(
                    baskets=source.baskets, absent={name: source.types[name] for name in valued}
                )
                types = {column.name: column.type for column in work.columns(baskets)}
                reader = replace(reader, rows=baskets, columns={target.aggregate.sql: "target"}, types=types)
            mappings += map_forms(reader, [forms.target], (), alone=False)[0]
        self._mappings = mappings
        giving = forms.items if target and target.aggregate else forms.every  # the forms that read each row
        self._only_form = giving[0] if len(giving) == 1 and not mappings[0].may_repeat else None
        self._asked, self._types = asked, source.types
        self._partitioned, self._timed = bool(statement.partition_by), statement.timing is not None
        self.may_repeat = bool(statement.group_by) or any(mapping.may_repeat for mapping in mappings)

    def catalog(self, plain: dict[str, str], nested: dict[str, str]) -> Table:
        """Conditions ask each item about `plain` columns and `nested` aggregates."""
        catalog = self._work.table(
            FORMS.catalog(
                mappings=self._mappings,
                first_target=self._first_target,
                asked=self._asked,
                partitioned=self._partitioned,
                plain=plain,
                nested=nested,
                types=self._types,
            )
        )
        if len(self._mappings) > 1 and not all(mapping.is_prefixed for mapping in self._mappings):
            fault = "two item forms give the same label. Name one with AS"
            for (label,) in self._work.check(FORMS.shared_label(catalog=catalog), fault=fault):
                raise DataError(
                    f"Two item forms both give the label {label}. Name one, as in ROLLUP(...) AS place."
                )
        return catalog

    def lines(self, codes: Relation) -> Sql:
        return FORMS.lines(
            mappings=self._mappings, codes=codes, partitioned=self._partitioned, timed=self._timed
        )

    def valued(self, codes: Table, column: str, numbered: bool) -> Sql | None:
        """basket, item and the `column` of each row, unless one row can give two items of a pattern."""
        form, fault = (
            self._only_form,
            "an item has two parents, so there is no total_value. Run it uncompiled",
        )
        if not form or (len(inputs(form)) > 1 and not isinstance(form, Rollup)):
            return None
        if isinstance(form, Under) and self._work.check(
            VALUES.forked(mapping=self._mappings[0]), fault=fault
        ):
            return None
        return FORMS.valued_lines(
            mappings=self._mappings,
            codes=codes,
            partitioned=self._partitioned,
            column=column,
            numbered=numbered,
        )

    def relatives(self, codes: Table) -> tuple[Table | None, Relation | None]:
        """A corpus's conflicts and ancestors."""
        work, nested = self._work, [mapping for mapping in self._mappings if mapping.ancestry]
        if not nested:
            return None, None
        ancestries = [mapping.ancestry for mapping in nested]
        rivals = [mapping.rivals or mapping.ancestry for mapping in nested]
        return (
            work.table(FORMS.pairs(codes=codes, pairs=rivals, both_ways=True)),
            FORMS.pairs(codes=codes, pairs=ancestries, both_ways=False),
        )
