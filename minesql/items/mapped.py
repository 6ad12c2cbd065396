"""Items that forms make of raw values, such as bins and attribute=value. Their labels are text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError
from minesql.items.fitted import Fitted
from minesql.items.forms import map_forms
from minesql.items.mapping import Reader
from minesql.items.recall import Recall
from minesql.items.resolve import Forms
from minesql.items.source import Source, SourceColumns
from minesql.items.target import BasketTarget
from minesql.language.item_forms import inputs
from minesql.language.statement import Statement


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
        is_worth_storing = source.is_joined and sum(len(inputs(form)) for form in forms.every) > 1
        rows = work.table("items/forms/rows", rows=source.rows) if is_worth_storing else source.rows
        carried = (*asked, *(["time"] if statement.timing else []))
        reader = Reader(
            work, statement, rows, columns.names, source.types, carried, source.parts, fitted, recall
        )
        mappings, self.label_type = map_forms(reader, forms.items, forms.starred, alone=len(forms.every) == 1)
        first_target = len(mappings)
        if forms.target and target:
            if target.aggregate:
                baskets = work.subquery("items/forms/targets", source=source, absent=asked)
                types = {column.name: column.type for column in work.columns(baskets)}
                reader = replace(reader, rows=baskets, columns={target.aggregate.sql: "target"}, types=types)
            mappings += map_forms(reader, [forms.target], (), alone=False)[0]
        self._mappings = mappings
        self._values = {
            "mappings": mappings,
            "first_target": first_target,
            "asked": asked,
            "may_repeat": bool(statement.group_by) or any(mapping.may_repeat for mapping in mappings),
        }

    def catalog(self, **values: Any) -> Table:
        catalog = self._work.table("items/forms/catalog", **self._values, **values)
        if len(self._mappings) > 1 and not all(mapping.is_prefixed for mapping in self._mappings):
            for (label,) in self._work.fetch("items/forms/shared_label", catalog=catalog):
                raise DataError(
                    f"Two item forms both give the label {label}. Name one, as in ROLLUP(...) AS place."
                )
        return catalog

    def occurrences(self, codes: Table, **values: Any) -> Table:
        return self._work.table("items/forms/occurrences", codes=codes, **self._values, **values)

    def relatives(self, codes: Table) -> tuple[Table | None, Relation | None]:
        """A corpus's conflicts and ancestors."""
        work, nested = self._work, [mapping for mapping in self._mappings if mapping.ancestry]
        if not nested:
            return None, None
        ancestries = [mapping.ancestry for mapping in nested]
        rivals = [mapping.rivals or mapping.ancestry for mapping in nested]
        return (
            work.table("items/forms/pairs", codes=codes, pairs=rivals, both_ways=True),
            work.subquery("items/forms/pairs", codes=codes, pairs=ancestries, both_ways=False),
        )
