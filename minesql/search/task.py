"""What every search is given, and what it gives back."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import TooManyPatternsError
from minesql.planner.pruning import Pruning, Test

THRESHOLDS = SqlFile("search/thresholds")
PRUNING = SqlFile("search/pruning")
WORD_BITS = 63
BOUND_THE_SIZE = "bound the size, as in HAVING size <= 3, or add a condition on the items"
TAKE_THE_TOP = "take the top ones, with ORDER BY n DESC LIMIT 1000"
CONDENSE = "for itemsets or sequences, mine the CLOSED or MAXIMAL ones"
_WORTH_SAMPLING = 2_000_000  # candidates
_LARGEST_SAMPLE = 200_000
_TELLING_HITS = 500  # what a sample would give, if all the candidates gave just what there is room for
_LEAST_CHANCE = 1e-12  # of a sample, below which its candidates are taken not to fit


@dataclass
class Budget:
    """Counts the patterns that a search holds, and stops it past `max_patterns`."""

    limit: int
    spent: int = 0

    def spend(self, patterns: int | None) -> None:
        self.spent += patterns or 0
        self.check(self.spent)

    def sampling(self, candidates: float, held: int) -> int | None:
        """One in how many candidates to try first, if so many could overflow what is `held` already."""
        room = self.limit - held
        if candidates <= max(room, _WORTH_SAMPLING):
            return None
        return max(2, room // _TELLING_HITS, int(candidates / _LARGEST_SAMPLE))

    def foresee(self, hits: float, one_in: float, held: int) -> None:
        """Refuses if the `hits` in a random sample of candidates show that all of them can't fit."""
        expected = (self.limit - held + 1) / one_in
        # Chernoff's bound on so many hits, if the candidates did just fit.
        if hits > expected and hits - expected - hits * math.log(hits / expected) < math.log(_LEAST_CHANCE):
            raise self.refusal()

    def check(self, patterns: float | None) -> None:
        if (patterns or 0) > self.limit:
            raise self.refusal()

    def refusal(self) -> TooManyPatternsError:
        ways = (
            "raise the threshold on n or support",
            BOUND_THE_SIZE,
            TAKE_THE_TOP,
            CONDENSE,
            f"allow more, with OPTIONS (max_patterns = {self.limit * 10})",
        )
        said = f"This statement has to work through more than {self.limit:,} patterns. The ways out:"
        return TooManyPatternsError("\n  - ".join([said, *ways]))


@dataclass(frozen=True)
class Quota:
    """Only each partition's most frequent patterns are wanted, so a search may raise its thresholds."""

    counts: Table  # part, wanted
    ties_by_size: bool
    least_size: int  # of the patterns that count towards it
    cuts: list[Table] = field(default_factory=list)  # the raised thresholds, which say what may be missing


@dataclass(frozen=True)
class Task:
    work: Workspace
    occurrences: Table  # distinct basket, item and, for sequences, time
    items: Table  # item, part, n, and the features that `pruning` names
    thresholds: Table  # part, n_total, min_n
    basket_count: int | None  # in all partitions; unknown in a compiled script
    budget: Budget
    is_timed: bool = False
    conflicts: Table | None = None  # item, other
    max_size: int | None = None
    pruning: Pruning = field(default_factory=Pruning)
    wanted_pairs: Relation | None = None  # item, other: in a recount, the only pairs of interest
    groups: Relation | None = None  # basket, is_test: given, a search of itemsets counts n_test too
    strategy: str = "auto"
    may_set_aside: bool = True  # perfect items; listing their subsets takes steps that the data decides
    quota: Quota | None = None
    pruned: Counter[tuple[str, str]] | None = None  # for EXPLAIN ANALYZE: by condition and what it pruned
    choices: list[str] = field(default_factory=list)  # for EXPLAIN: what the search chose to do, and why
    _least: dict[Table, int | Sql] = field(default_factory=dict)

    @property
    def by_group(self) -> bool:
        return self.groups is not None

    def passing(self, what: str, relation: Relation, tests: Sequence[Test]) -> Relation:
        """The rows of `relation` that pass all the tests."""
        count_rejections(self.work, self.pruned, what, relation, tests)
        return PRUNING.passing(relation=relation, tests=tests) if tests else relation

    def least_n(self, thresholds: Table) -> int | Sql:
        """The lowest of the thresholds or, if they are only planned, SQL for it."""
        if thresholds not in self._least:
            least = THRESHOLDS.least(thresholds=thresholds)
            self._least[thresholds] = self.work.survey.estimate(least, default=least)
        return self._least[thresholds]

    def frequent(self, items: Relation) -> Sql:
        return THRESHOLDS.frequent_items(items=items, thresholds=self.thresholds)

    def raised_thresholds(self, thresholds: Table, found: Sequence[Relation]) -> Table:
        """The least count with which a pattern longer than those `found` (part, size, n) makes the quota."""
        if not self.quota:
            return thresholds
        raised = self.work.table(THRESHOLDS.raised(thresholds=thresholds, found=found, quota=self.quota))
        self.quota.cuts.append(raised)
        return raised


@dataclass(frozen=True)
class Sets:
    """Itemsets and their exact counts."""

    relation: Relation  # part, items, size, n
    coding: Any  # the macros, from queries/codings/, that `items` is written in


def count_rejections(
    work: Workspace,
    pruned: Counter[tuple[str, str]] | None,
    what: str,
    relation: Relation,
    tests: Sequence[Test],
) -> None:
    """Under EXPLAIN ANALYZE, which gives `pruned`, counts the rows of `relation` that each test rejects."""
    if pruned is not None and tests:
        for counts in work.advice(PRUNING.rejections(relation=relation, tests=tests)):
            for test, count in zip(tests, counts, strict=True):
                pruned[test.condition, what] += count
