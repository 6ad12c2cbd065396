"""How many rules a search has tested: every one whose sides each reach the threshold (Webb, 2007).

Those whose sides reached it together are the luckiest of them, and a correction for these alone passes noise.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.selection import passing
from minesql.patterns.sides import OUTCOMES, PAIRS, with_sides
from minesql.planner.binding import Condition
from minesql.planner.expressions import aggregates, bare, names
from minesql.planner.logic import SIDES, split_filter
from minesql.planner.plan import defines_family, is_per_partition
from minesql.search.strategies import find_itemsets
from minesql.search.task import Budget, Sets

FAMILY = SqlFile("patterns/rule_family")
_MOST_LISTED = 2_000_000  # rules of a partition; above it, their upper bound stands in for their number


def count_tests(job: Job, kind: PatternKind, found: Sets) -> Relation:
    """part, tests. `found` has the sets that the rules were made from."""
    work, task, query = job.work, job.task, job.query
    max_consequent = job.statement.max_consequent or 1
    conditions = defaultdict[str, list[Condition]](list)
    for condition in query.conditions:
        if defines_family(condition, query) and not is_per_partition(condition, query):
            conditions[_subject(condition)].append(condition)

    def choose(relation: Relation, subject: str) -> Relation:
        patterns = with_sides(work, relation, work.macros("codings/lists"))
        patterns = replace(patterns, side=f"'{subject}'") if subject in SIDES else patterns
        return passing(job, kind, patterns, conditions[subject])

    sides = _frequent_sides(job, found, conditions["outcome"])
    antecedents, consequents = (
        choose(FAMILY.candidates(sides=sides, max_size=most), side)
        for side, most in zip(SIDES, (None, max_consequent), strict=True)
    )
    by_size = FAMILY.by_size(antecedents=antecedents, consequents=consequents, conflicts=task.conflicts)
    bounds = work.table(FAMILY.bounds(by_size=choose(by_size, "size"), max_size=task.max_size))
    if max_consequent == 1 and not conditions["rule"]:
        return bounds
    pairs = work.table(
        FAMILY.pairs(
            antecedents=antecedents,
            consequents=consequents,
            bounds=bounds,
            most=_MOST_LISTED,
            max_size=task.max_size,
        )
    )
    legal = PAIRS.legal(pairs=pairs, sides=sides, conflicts=task.conflicts)
    rules = PAIRS.patterns(pairs=legal, sides=sides)
    conditions["rule"] += conditions["size"]
    return work.table(FAMILY.counted(rules=choose(rules, "rule"), bounds=bounds))


def _subject(condition: Condition) -> str:
    """All that a condition reads: the "outcome", one side, the "size", or else the whole "rule"."""
    read = names(condition.tree)
    if read & OUTCOMES:
        return "outcome"
    for aggregate in aggregates(condition.tree):
        chosen = split_filter(aggregate)[1]
        sides = [side for side in SIDES if chosen and bare(chosen) == exp.column("item_side").eq(side)]
        read |= set(sides or SIDES)
    return next((subject for subject in ("size", *SIDES) if read <= {subject}), "rule")


def _frequent_sides(job: Job, found: Sets, on_outcome: list[Condition]) -> Table:
    """The search has found them, unless a condition let it skip parts of results or raise the threshold."""
    task, texts = job.task, {condition.text for condition in on_outcome}
    pruning = replace(
        task.pruning,
        item_tests=tuple(test for test in task.pruning.item_tests if test.condition not in texts),
        pattern_tests=tuple(test for test in task.pruning.pattern_tests if test.condition not in texts),
        branch_tests=(),
        basket_tests=(),
        start_tests=(),
    )
    longest = task.max_size and task.max_size - 1
    if pruning != task.pruning:
        pruning = replace(pruning, tails={}, order=(), required=())
        budget = Budget(task.budget.limit)
        found = find_itemsets(replace(task, pruning=pruning, max_size=longest, budget=budget, pruned=None))
    return job.work.table(
        PAIRS.numbered(sets=found.relation, coding=found.coding, thresholds=task.thresholds, max_size=longest)
    )
