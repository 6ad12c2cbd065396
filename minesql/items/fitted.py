"""Cut points and LUMP's kept values, as data that can be saved and used again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from minesql.engines.base import Type
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import StatementError

# {"cuts of age": [{"partition": ["north"], "values": ["35", "65"]}]}, with every key and value as text.
FittedValues = dict[str, list[dict[str, Any]]]


@dataclass
class Fitted:
    """Fits each form's values, or recalls saved ones, and remembers them."""

    work: Workspace
    parts: Table
    partition_keys: list[str]
    saved: FittedValues | None = None
    relations: dict[str, Relation] = field(default_factory=dict)

    def values(self, name: str, of: Type, fit: Callable[[], Relation]) -> Relation:
        """A relation of part, value."""
        self.relations[name] = fit() if self.saved is None else self._recall(name, of, self.saved)
        return self.relations[name]

    def _recall(self, name: str, of: Type, saved: FittedValues) -> Relation:
        if name not in saved:
            raise StatementError(
                f"The saved patterns don't come with the {name}, which are never fitted again. Write the "
                "items as they were mined, and keep patterns with save() or CREATE TABLE ... AS MINE."
            )
        rows = [(entry["partition"], value) for entry in saved[name] for value in entry["values"]]
        width = len(rows[0][0]) if rows else 0
        if width not in (0, len(self.partition_keys)):
            raise StatementError(f"The {name} were fitted for each partition. Use the same PARTITION BY.")
        keys = self.partition_keys[:width]
        return self.work.table("items/forms/recalled", parts=self.parts, keys=keys, rows=rows, type=of)

    def export(self) -> FittedValues:
        """What gives the same items on other data. It reads the statement's temp tables."""
        exported: FittedValues = {}
        for name, values in self.relations.items():
            by_partition = defaultdict(list)
            for *partition, value in self.work.fetch(
                "items/forms/fitted", values=values, parts=self.parts, keys=self.partition_keys
            ):
                by_partition[tuple(partition)].append(value)
            exported[name] = [{"partition": list(key), "values": some} for key, some in by_partition.items()]
        return exported
