"""Turns source rows into a corpus."""

from collections.abc import Mapping

from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.items.corpus import Corpus
from minesql.items.source import Source, SourceColumns, read_source
from minesql.language.statement import Statement


class Encoder:
    """Reads a statement's source when it is made, and codes the items once their thresholds are known.

    `attributes` names what conditions ask of each item: a source column, or an aggregate over its rows.
    """

    def __init__(self, statement: Statement, work: Workspace, attributes: Mapping[str, exp.Expr]) -> None:
        if len(statement.items) > 1 or statement.target:
            raise StatementError("Only one expression can give the items.")
        self._statement = statement
        self._work = work
        self._attributes = attributes
        columns = SourceColumns(work.dialect)
        self._item = columns.add(statement.items[0].sql)
        self._readings = {name: columns.rewrite(expression) for name, expression in attributes.items()}
        self.source: Source = read_source(statement, work, columns)

    def encode(self, thresholds: Table) -> Corpus:
        work, timed = self._work, self._statement.timing is not None
        item_type = self.source.types[self._item]
        label_type = item_type.element or item_type
        mentions = work.subquery(
            "items/mentions", rows=self.source.rows, item=self._item, is_list=item_type.element is not None
        )
        is_enum = label_type.family == Family.ENUM
        label_type = Type("VARCHAR", Family.TEXT) if is_enum else label_type
        plain = {name: read.name for name, read in self._readings.items() if isinstance(read, exp.Column)}
        nested = {name: work.translate(read) for name, read in self._readings.items() if name not in plain}
        shared = {"mentions": mentions, "partitioned": bool(self._statement.partition_by), "timed": timed}
        catalog = work.table("items/catalog", plain=plain, nested=nested, is_enum=is_enum, **shared)
        self._check_one_value_each(catalog, list(plain))
        codes = work.table("items/codes", catalog=catalog, thresholds=thresholds, label_type=label_type)
        occurrences = work.table("items/occurrences", codes=codes, **shared)
        items = work.table(
            "items/items",
            codes=codes,
            occurrences=occurrences,
            attributes=list(self._attributes),
            attribute=self._statement.items[0].name,
            timed=timed,
        )
        return Corpus(self.source, thresholds, catalog, items, occurrences, label_type)

    def _check_one_value_each(self, catalog: Table, names: list[str]) -> None:
        for name in names:
            for label, least, greatest in self._work.fetch("items/ambiguous", catalog=catalog, name=name):
                column = self._attributes[name].sql("duckdb")
                raise DataError(
                    f"{column} has more than one value for the item {label}, such as {least} and {greatest}. "
                    f"Say which one to use by nesting an aggregate, as in SUM(AVG({column})) or "
                    f"MAX(MIN({column}))."
                )
