"""Cut points and LUMP's kept values, as data that can be saved and used again."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from minesql.engines.base import Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import StatementError
from minesql.items.recall import RECALL, FittedValues, Recall

FORMS = SqlFile("items/forms")


@dataclass
class Fitted:
    """The values that forms have fitted, by name, each as a relation of part, value."""

    parts: Table
    key_types: dict[str, Type]  # of the partition keys
    relations: dict[str, Relation] = field(default_factory=dict)

    def recalled(self, name: str, recall: Recall, of: Type, spellings: dict[str, str] | None = None) -> Table:
        """Saved values, each in the partition that it was fitted for. `spellings` replace their texts."""
        if name not in recall.fitted:
            raise StatementError(
                f"The saved patterns don't come with the {name}, which are never fitted again. Write the "
                "items as they were mined, and keep patterns with save() or CREATE TABLE ... AS MINE."
            )
        rows = [[*entry["partition"], value] for entry in recall.fitted[name] for value in entry["values"]]
        width = len(rows[0]) - 1 if rows else 0
        if width not in (0, len(self.key_types)):
            raise StatementError(f"The {name} were fitted for each partition. Use the same PARTITION BY.")
        keys = list(self.key_types)[:width]
        by_column = [
            dict(recall.spellings((row[at] for row in rows), self.parts, key, self.key_types[key]))
            for at, key in enumerate(keys)
        ]
        by_column.append(spellings or {})
        rows = [[own.get(text, text) for text, own in zip(row, by_column, strict=True)] for row in rows]
        return recall.work.table(RECALL.fitted_values(rows=rows, parts=self.parts, keys=keys, type=of))

    def export(self, work: Workspace) -> FittedValues:
        """What gives the same items on other data. It reads the statement's temp tables."""
        exported: FittedValues = {}
        for name, values in self.relations.items():
            by_partition = defaultdict(list)
            for *partition, value in work.advice(
                FORMS.fitted(values=values, parts=self.parts, keys=list(self.key_types))
            ):
                by_partition[tuple(partition)].append(value)
            exported[name] = [{"partition": list(key), "values": some} for key, some in by_partition.items()]
        return exported
