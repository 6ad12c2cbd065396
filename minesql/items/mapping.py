"""What every item form comes down to: a mapping from its distinct raw values to items."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.items.fitted import FORMS, Fitted
from minesql.items.recall import RECALL, Recall
from minesql.language.item_forms import Expression
from minesql.language.statement import Statement

TEXT = Type("VARCHAR", Family.TEXT)
DETAILS = ("item_attribute", "item_value", "item_level", "item_lower", "item_upper")


@dataclass(frozen=True)
class Mapping:
    """Text is built once for each distinct value, and rows meet it only as item numbers."""

    mentions: Relation  # part, basket, the keys and the carried columns
    keys: tuple[str, ...]  # NULL is a value like any other, if `has_null_keys`
    # part, the keys, mentions, label, item_attribute, item_value, item_level, item_lower, item_upper
    items: Relation
    ancestry: Relation | None = None  # part, label, other: an item and each of its ancestors
    rivals: Relation | None = None  # the same columns, if more pairs than those can't share a set
    has_null_keys: bool = False
    may_repeat: bool = False  # whether one row can give an item twice
    is_prefixed: bool = True  # whether labels begin with their attribute, and so can't be another's

    def renamed(self, renaming: Sequence[tuple[str, str]]) -> Mapping:
        """The mapping with the saved labels. Each pair has a label as it prints here, and as it was saved."""
        differing = {own for own, saved in renaming if own != saved}
        if not differing:
            return self
        pairs = sorted(pair for pair in renaming if pair[0] in differing)
        columns = ("part", *self.keys, "mentions", *DETAILS)
        items = RECALL.renamed(relation=self.items, columns=columns, labels=["label"], renaming=pairs)
        ancestry = self.ancestry and RECALL.renamed(
            relation=self.ancestry, columns=["part"], labels=["label", "other"], renaming=pairs
        )
        return replace(self, items=items, ancestry=ancestry)


@dataclass(frozen=True)
class Reader:
    """Gives forms the values of their expressions."""

    work: Workspace
    statement: Statement
    rows: Relation
    columns: dict[str, str]  # of `rows`, by the expression's SQL
    types: dict[str, Type]  # by column
    carried: tuple[str, ...]  # what each mention keeps of its row, for a select list
    parts: Table
    fitted: Fitted
    recall: Recall | None  # with saved patterns, for which nothing is fitted

    def type_of(self, expression: Expression) -> Type:
        """The type of an expression's values, which for a list are its elements."""
        whole = self.types[self.columns[expression.sql]]
        return whole.element or whole

    def has_lists(self, expressions: Sequence[Expression]) -> bool:
        return any(self.types[self.columns[expression.sql]].element for expression in expressions)

    def as_saved(self, mapping: Mapping, expressions: Sequence[Expression]) -> Mapping:
        """A mapping whose items read name=value, with the labels that saved patterns have for them."""
        if not self.recall:
            return mapping
        starts = [prefix(each.name) for each in expressions]
        return mapping.renamed(
            self.recall.renaming(starts, mapping.items, "value", self.type_of(expressions[0]))
        )

    def mentions(self, expressions: Sequence[Expression]) -> Relation:
        """part, basket, input, value for each value that isn't NULL. The expressions have one type."""
        stacked = [(self.columns[each.sql], self.has_lists([each])) for each in expressions]
        return FORMS.mentions(rows=self.rows, carried=self.carried, inputs=stacked)


def prefix(name: str) -> str:
    """What the labels of an attribute begin with. Quotes keep the end of the name clear."""
    if "=" in name or name.startswith('"'):
        name = '"' + name.replace('"', '""') + '"'
    return f"{name}="
