"""What a rule's ancestor rules predict of it, and whether they explain it."""

from __future__ import annotations

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.errors import StatementError, TooManyPatternsError
from minesql.patterns.kind import Extra, Job, Patterns
from minesql.patterns.writer import column_name
from minesql.search.recount import recount

ANCESTRY = SqlFile("patterns/ancestors")
EXPLAINED = "explained_by_ancestor"
_ROUNDING = 1e-12  # so that a rule exactly at the tolerance is within it
_FEW_ANCESTOR_RULES = 200_000


def _lookup(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work = job.work
    tolerances = {
        column_name(name): float(name[len(EXPLAINED) + 1 : -1]) + _ROUNDING
        for name in names
        if name.startswith(EXPLAINED)
    }
    if any(tolerance < 0 for tolerance in tolerances.values()):
        raise StatementError(f"{EXPLAINED} takes a tolerance of 0 or more, as in {EXPLAINED}(0.1).")
    nearest: list[Table] = []
    if job.corpus.ancestors:
        choices = work.table(ANCESTRY.choices(items=job.corpus.items, ancestors=job.corpus.ancestors))
        rules = work.table(ANCESTRY.rules(patterns=keyed, coding=patterns.codings["items"]))
        size, volume = _extent(job, rules, choices)
        if len(tolerances) == len(names) and volume > _FEW_ANCESTOR_RULES:
            # One ancestor rule settles the question, and most often it has a single item replaced.
            nearest.append(_nearest(job, rules, choices, size, most_replaced=1))
            rules = work.table(
                ANCESTRY.unexplained(rules=rules, nearest=nearest[0], tolerance=min(tolerances.values()))
            )
            size, volume = _extent(job, rules, choices)
        if volume > job.task.budget.limit:
            raise TooManyPatternsError(
                f"These rules have {volume:,.0f} ancestor rules to compare with, more than max_patterns = "
                f"{job.task.budget.limit:,}. Bound size, use fewer RANGES, or raise max_patterns in OPTIONS."
            )
        nearest.append(_nearest(job, rules, choices, size, most_replaced=size))
    return ANCESTRY.verdicts(patterns=keyed, nearest=nearest, tolerances=tolerances)


def _extent(job: Job, rules: Table, choices: Table) -> tuple[int, float]:
    """The most items in a rule, and the number of ancestor rules, legal or not."""
    for size, volume in job.work.advice(ANCESTRY.extent(rules=rules, choices=choices)):
        return int(size), float(volume)
    return int(job.work.depth(job.task.max_size)), 0


def _nearest(job: Job, rules: Table, choices: Table, size: int, *, most_replaced: int) -> Table:
    """For each rule, the ancestor rule that predicts it best."""
    work, variants = job.work, None
    for position in range(1, size + 1):
        shorter = variants
        variants = work.table(
            ANCESTRY.variants(
                rules=rules, choices=choices, shorter=shorter, position=position, most_replaced=most_replaced
            )
        )
        work.drop(shorter)
    general = work.table(ANCESTRY.ancestor_rules(variants=variants, rules=rules))
    counts = recount(job.task, ANCESTRY.sets_to_count(ancestor_rules=general))
    nearest = work.table(ANCESTRY.nearest(ancestor_rules=general, counts=counts, rules=rules))
    work.drop(variants, general, counts)
    return nearest


ANCESTORS = Extra((EXPLAINED, "expected_support", "expected_confidence"), _lookup)
