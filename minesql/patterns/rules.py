"""MINE RULES: every split of a frequent set into two sides, from counts alone."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.ancestors import ANCESTORS, EXPLAINED
from minesql.patterns.given import count_sides
from minesql.patterns.improvement import IMPROVEMENT
from minesql.patterns.itemsets import BASKETS, find_sets
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.measures import RULE_MEASURES, TERMS
from minesql.patterns.rule_family import count_tests
from minesql.patterns.sides import OUTCOMES, with_sides
from minesql.patterns.significance import Q_VALUE, fisher_test
from minesql.planner.binding import Vocabulary
from minesql.search.recount import recount
from minesql.search.strategies import STRATEGIES
from minesql.search.task import Sets

SPLITS = SqlFile("patterns/rules")
_MANY_ITEMS = 16  # in one set; a level with fewer splits than this allows can be built whole


def find(job: Job) -> Patterns:
    work, task, settings = job.work, job.task, job.plan.rules
    assert settings is not None
    found = find_sets(job)
    stored = work.table(SPLITS.sets(found=found.relation, by_group=task.by_group))
    sets = Sets(stored, found.coding)
    tests = [work.translate(test) for test in settings.consequent_tests]
    consequents = SPLITS.consequents(items=job.corpus.items, tests=tests)
    longest = min(settings.max_consequent, work.depth(task.max_size) - 1)

    def confident(parents: Table, *, are_rules: bool, most: int | None) -> Table:
        splits = SPLITS.splits(
            parents=parents,
            are_rules=are_rules,
            consequents=consequents,
            coding=sets.coding,
            by_group=task.by_group,
        )
        rules = SPLITS.confident_splits(
            splits=splits,
            counts=_side_counts(job, sets, splits, with_consequents=are_rules),
            has_long_consequents=are_rules,
            min_confidence=settings.min_confidence,
            most=most,
            by_group=task.by_group,
        )
        return work.table(rules)

    # Confidence only falls as an item moves to the consequent, so longer ones grow from the rules that pass.
    levels: list[Table] = []
    budget, held = task.budget, 0
    while not levels or (len(levels) < longest and not levels[-1].is_empty):
        parents, room = levels[-1] if levels else stored, budget.limit - held
        most_splits = (parents.rows or 0) * _MANY_ITEMS
        if one_in := budget.sampling(most_splits, held):
            # The rules of one set are hit or missed together.
            one_in = max(2, one_in // _MANY_ITEMS)
            sample = work.table(SPLITS.sample(rows=parents, one_in=one_in))
            hits = confident(sample, are_rules=bool(levels), most=None).rows or 0
            budget.foresee(hits // _MANY_ITEMS, one_in * _MANY_ITEMS, held)
        levels.append(
            confident(parents, are_rules=bool(levels), most=room + 1 if most_splits > room else None)
        )
        held += levels[-1].rows or 0
        budget.check(held)
    patterns = with_sides(work, SPLITS.patterns(levels=levels, by_group=task.by_group), sets.coding)
    counted = stored if _has_counted_parts(job) else None
    return replace(patterns, family=partial(count_tests, job, RULES, sets), counted=counted)


def _has_counted_parts(job: Job) -> bool:
    """Whether the search counted every part of a result. A condition may let it skip some."""
    return job.plan.pruning.is_hereditary and not job.value_floor


def _side_counts(job: Job, sets: Sets, splits: Relation, *, with_consequents: bool) -> Relation:
    """items, n for the sides."""
    if _has_counted_parts(job):
        return sets.relation
    sides = SPLITS.uncounted_sides(splits=splits, coding=sets.coding, with_consequents=with_consequents)
    return SPLITS.recoded_counts(counts=recount(job.task, sides), coding=sets.coding)


_DEFAULTS = (
    "antecedent",
    "consequent",
    "n",
    "n_antecedent",
    "n_consequent",
    "n_total",
    "support",
    "confidence",
    "lift",
)

RULES = PatternKind(
    Vocabulary(
        _DEFAULTS,
        frozenset((*_DEFAULTS, "items", "size", *RULE_MEASURES)),
        TERMS | RULE_MEASURES,
        functions=frozenset((EXPLAINED,)),
        has_sides=True,
    ),
    find,
    count_sides,
    STRATEGIES,
    defining_lists=("antecedent", "consequent"),
    clauses={"TARGET": None, "MAX CONSEQUENT": None},
    top_k_measures=("n", "support", "leverage"),
    extras=(fisher_test("upper"), Q_VALUE, IMPROVEMENT, ANCESTORS, BASKETS),
    outcomes=OUTCOMES,
    has_flat_sides=True,
)
