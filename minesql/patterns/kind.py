"""What each kind of pattern tells the rest of the pipeline."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.items.corpus import Corpus
from minesql.language.statement import Condensation, Statement
from minesql.language.validation import Clauses
from minesql.planner.binding import Query, Vocabulary
from minesql.planner.plan import Plan
from minesql.planner.pushdown import Abilities
from minesql.search.task import Task
from minesql.search.utility import ValueFloor


@dataclass(frozen=True)
class Patterns:
    """One row per pattern: part, size, the kind's counts, and `name`_coded for each list column `name`.

    `items` is always among the lists. Its members are what aggregates range over, in their order.
    """

    relation: Relation
    codings: Mapping[str, Any]  # by list column: macros from queries/codings/
    # SQL for item_side, over the relation's columns and one of its items: `member`, at `place` from 1.
    side: str | None = None
    # Counts the tests of each partition (part, tests), where the search has left some of them out.
    family: Callable[[], Relation] | None = None
    counted: Relation | None = None  # items, n: sets whose counts are known, in the coding of `items`
    supplied: frozenset[str] = frozenset()  # columns of extras that the relation has already


@dataclass(frozen=True)
class Job:
    statement: Statement
    query: Query
    plan: Plan
    corpus: Corpus
    task: Task
    condensation: Condensation | None = None
    value_floor: ValueFloor | None = None  # if the search is bounded by value

    @property
    def work(self) -> Workspace:
        return self.task.work


# Given the patterns as a table with the key `pattern`, a relation of `pattern` and more columns.
# One that it leaves out gets NULLs. The names are those asked for, such as "explained_by_ancestor(0.1)".
Lookup = Callable[[Job, Patterns, Table, list[str]], Relation]


@dataclass(frozen=True)
class Extra:
    """Columns that take steps of their own, and so are computed only on request and as late as possible."""

    names: tuple[str, ...]
    lookup: Lookup
    needs: tuple[str, ...] = ()  # columns of earlier extras
    gives_all: bool = False  # its names for the price of one
    shares_steps: bool = False  # so all its names that the statement uses are computed at once


@dataclass(frozen=True)
class PatternKind:
    vocabulary: Vocabulary
    find: Callable[[Job], Patterns]  # at least all those that pass HAVING and the task's thresholds
    count: Callable[[Job, Table], Patterns]  # those that EVALUATE gives, from patterns/given.given
    strategies: Mapping[str, Abilities]
    defining_lists: tuple[str, ...]  # the columns that make a pattern what it is; after size, they break ties
    clauses: Clauses = field(default_factory=dict)  # beyond those that every kind takes
    default_order: str = "n DESC"
    top_k_measures: tuple[str, ...] = ("n", "support")
    counted: tuple[str, str] = ("n", "support")  # the columns whose floor bounds the search
    extras: tuple[Extra, ...] = ()
    outcomes: frozenset[str] = frozenset()  # the counts that p_value tests, which can't choose what is tested
    finds_all_that_it_counts: bool = False  # so a top-k can raise its threshold inside the search
    joint: str = " => "  # what stands between two sides, in a label
    has_flat_sides: bool = False  # rules between lists of items
    refusal: str | None = None  # why no condition can prune, if none can
    rescale: Callable[[Workspace, Corpus, Query], Corpus] | None = None  # where n is no count of baskets

    def offered(self) -> Vocabulary:
        """The vocabulary, with the columns of the extras."""
        extra_names = {name for extra in self.extras for name in extra.names} - self.vocabulary.functions
        return replace(self.vocabulary, columns=self.vocabulary.columns | extra_names)
