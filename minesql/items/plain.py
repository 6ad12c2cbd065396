"""Items that are one expression's own values, and so keep their type."""

from minesql.engines.base import Family
from minesql.engines.templates import Sql
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.corpus import ENCODE
from minesql.items.mapping import TEXT
from minesql.items.source import Source, SourceColumns
from minesql.items.values import VALUES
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
        self.may_repeat = not isinstance(form, MinApriori)  # whose lines are added up
        self._partitioned, self._timed = bool(statement.partition_by), statement.timing is not None
        column = columns.add(item.sql)
        whole = source.types[column]
        is_list = whole.element is not None
        self._scalar = None if is_list else column
        self._mentions = ENCODE.mentions(rows=source.rows, item=column, is_list=is_list)
        self._is_enum = (whole.element or whole).family == Family.ENUM
        self.label_type = TEXT if self._is_enum else whole.element or whole
        if not (statement.group_by or is_list or statement.target):
            work.notice("Without GROUP BY each row is a basket, so no basket here has two items.")

    def catalog(self, plain: dict[str, str], nested: dict[str, str]) -> Table:
        """Conditions ask each item about `plain` columns and `nested` aggregates."""
        if isinstance(self._form, MinApriori):
            self._check_amounts(self._form)
        return self._work.table(
            ENCODE.catalog(
                mentions=self._mentions,
                is_enum=self._is_enum,
                partitioned=self._partitioned,
                plain=plain,
                nested=nested,
                types=self._source.types,
            )
        )

    def lines(self, codes: Relation) -> Sql:
        mentions, partitioned = self._mentions, self._partitioned
        if isinstance(self._form, MinApriori):
            amount = self._columns.add(self._form.amount.sql)
            return ENCODE.amounts(mentions=mentions, codes=codes, partitioned=partitioned, amount=amount)
        return ENCODE.lines(mentions=mentions, codes=codes, partitioned=partitioned, timed=self._timed)

    def valued(self, codes: Table, column: str, numbered: bool) -> Sql | None:
        """basket, item and the `column` of each row, unless one row can give two items of a pattern."""
        if not self._scalar:
            return None
        return VALUES.plain_lines(
            rows=self._source.rows,
            item=self._scalar,
            codes=codes,
            partitioned=self._partitioned,
            column=column,
            numbered=numbered,
        )

    def relatives(self, codes: Table) -> tuple[None, None]:
        return None, None

    def _check_amounts(self, form: MinApriori) -> None:
        amount = self._columns.add(form.amount.sql)
        if not (of := self._source.types[amount]).family.is_number:
            raise StatementError(
                f"MIN_APRIORI needs amounts that are numbers, but {form.amount.sql} is {of.sql}."
            )
        for label, value in self._work.check(
            ENCODE.unusable_amount(mentions=self._mentions, amount=amount),
            fault="MIN_APRIORI takes no negative or infinite amount",
        ):
            raise DataError(
                f"MIN_APRIORI takes no negative or infinite amount, but {form.amount.sql} is {value} for the "
                f"item {label}. Leave such rows out with WHERE."
            )
