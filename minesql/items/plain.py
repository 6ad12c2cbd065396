"""Items that are one expression's own values, and so keep their type."""

from typing import Any

from minesql.engines.base import Family
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.mapping import TEXT
from minesql.items.source import Source, SourceColumns
from minesql.language.item_forms import Expression, ItemForm, MinApriori
from minesql.language.statement import Statement


class PlainItems:
    def __init__(
        self,
        statement: Statement,
        work: Workspace,
        source: Source,
        columns: SourceColumns,
        item: Expression,
        form: ItemForm,
    ) -> None:
        self._work = work
        self._source = source
        self._columns = columns
        self._form = form
        self._column = columns.add(item.sql)
        whole = source.types[self._column]
        self._is_list = whole.element is not None
        self._is_enum = (whole.element or whole).family == Family.ENUM
        self.label_type = TEXT if self._is_enum else whole.element or whole
        if not (statement.group_by or self._is_list or statement.target):
            work.notice("Without GROUP BY each row is a basket, so no basket here has two items.")

    def catalog(self, **values: Any) -> Table:
        if isinstance(self._form, MinApriori):
            self._check_amounts(self._form)
        return self._work.table("items/catalog", mentions=self._mentions(), is_enum=self._is_enum, **values)

    def occurrences(self, codes: Table, **values: Any) -> Table:
        amount = self._columns.add(self._form.amount.sql) if isinstance(self._form, MinApriori) else None
        source = self._source
        basket_length = (source.row_count or 0) / (source.basket_count or 1)
        return self._work.table(
            "items/occurrences",
            mentions=self._mentions(),
            codes=codes,
            amount=amount,
            basket_length=basket_length,
            **values,
        )

    def relatives(self, codes: Table) -> tuple[None, None]:
        return None, None

    def _mentions(self) -> Relation:
        rows = self._source.rows
        return self._work.subquery("items/mentions", rows=rows, item=self._column, is_list=self._is_list)

    def _check_amounts(self, form: MinApriori) -> None:
        amount = self._columns.add(form.amount.sql)
        if not (of := self._source.types[amount]).family.is_number:
            raise StatementError(
                f"MIN_APRIORI needs amounts that are numbers, but {form.amount.sql} is {of.sql}."
            )
        for label, value in self._work.fetch(
            "items/unusable_amount", mentions=self._mentions(), amount=amount
        ):
            raise DataError(
                f"MIN_APRIORI takes no negative or infinite amount, but {form.amount.sql} is {value} for the "
                f"item {label}. Leave such rows out with WHERE."
            )
