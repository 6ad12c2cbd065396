"""What rules and negative patterns share: two sides, each a set of items."""

from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Workspace
from minesql.patterns.kind import Patterns

PAIRS = SqlFile("patterns/sides")
OUTCOMES = frozenset(("n", "support"))  # how often the sides met


def with_sides(work: Workspace, rules: Relation, coding: Any) -> Patterns:
    """Patterns that split their items into an antecedent and a consequent."""
    codings = dict.fromkeys(("items", "antecedent", "consequent"), coding)
    return Patterns(rules, codings, side=work.render(PAIRS.item_side(coding=coding)))
