"""What a search needs in order to prune, as SQL fragments."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Test(NamedTuple):
    condition: str  # as the user wrote it
    sql: str  # true if what it is asked of may still lead to a result


class State(NamedTuple):
    """A running aggregate that each pattern carries."""

    start: str  # for one item, over its features
    step: str  # for the pattern `a` plus the item `b`


@dataclass(frozen=True)
class Pruning:
    """Every test may name n_total. `n` is the pattern's count, or any number above it.

    Item and pattern tests are hereditary: what fails is in no result, so every part of a result passes.
    Branch and basket tests aren't: they can lose, or undercount, a result's parts, but never a result.
    """

    features: tuple[str, ...] = ()  # columns of the items
    states: dict[str, State] = field(default_factory=dict)
    # Aggregates over the features of the items that may be added, each one call so that OVER can follow.
    tails: dict[str, str] = field(default_factory=dict)
    item_tests: tuple[Test, ...] = ()  # over an item's features and n
    pattern_tests: tuple[Test, ...] = ()  # over states, size and n
    branch_tests: tuple[Test, ...] = ()  # the same and tails: is the pattern worth extending?
    basket_tests: tuple[Test, ...] = ()  # over the tails of a whole basket
    start_tests: tuple[Test, ...] = ()  # over one item's features and the tails of the rest of its basket
    pair_tests: tuple[Test, ...] = ()  # over the unions and the size of two sides
    # Aggregates that each side has: `start` is over its items' features, and `step` joins the sides a and b.
    unions: dict[str, State] = field(default_factory=dict)
    required: tuple[Test, ...] = ()  # over an item's features: each result has an item that passes
    order: tuple[str, ...] = ()  # sort keys over features that make branch tests bite; any order is sound
    class_feature: str | None = None  # a feature that all items of a result share

    @property
    def is_hereditary(self) -> bool:
        return not (self.branch_tests or self.basket_tests or self.start_tests)
