"""EVALUATE: counts given patterns, in place of the search for them."""

from __future__ import annotations

from collections.abc import Callable

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.errors import StatementError
from minesql.language.item_forms import Bins, MinApriori
from minesql.language.statement import Kind, Statement
from minesql.patterns import deviations, sequences, sequential_rules
from minesql.patterns.ancestors import ANCESTORS
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Job, Patterns
from minesql.patterns.sequences import STEPS
from minesql.patterns.sides import with_sides
from minesql.planner.binding import Query
from minesql.saved.coding import Coder
from minesql.saved.reading import Saved
from minesql.search.amounts import supports
from minesql.search.recount import recount
from minesql.search.sequences.recount import recount as recount_sequences

EVALUATE = SqlFile("saved/evaluate")


def check_ancestors(saved: Saved, statement: Statement, query: Query) -> None:
    """Labels give the bounds of their own ranges, but not all the wider ones that a rule is compared with."""
    if any(name.startswith(ANCESTORS.names) for name in query.names):
        for form in (*statement.items, statement.target and statement.target.form):
            if isinstance(form, Bins) and form.runs and f"cut points of {form.of.name}" not in saved.fitted:
                raise StatementError(
                    f"{saved.name} doesn't come with the cut points of {form.of.name}, so its wider ranges "
                    "are unknown. Evaluate the table that save() or CREATE TABLE ... AS MINE made."
                )


def evaluate(saved: Saved, coder: Coder, job: Job) -> Patterns:
    job.task.budget.check(coder.count())
    coder.notice_absences(job.corpus)
    given = job.work.table(
        EVALUATE.given(
            coded=coder.coded(job.corpus),
            lists=saved.lists,
            is_sequential=saved.kind.is_sequential,
            max_consequent=job.statement.max_consequent,
        )
    )
    return _COUNTERS[saved.kind](job, given)


def _itemsets(job: Job, given: Table) -> Patterns:
    relation = SETS.patterns(sets=_counted_sets(job, given))
    return Patterns(relation, {"items": job.work.macros("codings/lists")})


def _deviations(job: Job, given: Table) -> Patterns:
    return deviations.as_patterns(job, _counted_sets(job, given), job.work.macros("codings/lists"))


def _counted_sets(job: Job, given: Table) -> Relation:
    count = supports if isinstance(job.statement.items[0], MinApriori) else recount
    return EVALUATE.itemsets(given=given, counts=count(job.task, given))


def _rules(job: Job, given: Table) -> Patterns:
    work = job.work
    counts = recount(job.task, EVALUATE.rule_sets(given=given))
    rules = EVALUATE.rules(given=given, counts=counts)
    return with_sides(work, rules, work.macros("codings/lists"))


def _sequences(job: Job, given: Table) -> Patterns:
    return sequences.as_patterns(job, _counted_sequences(job, given))


def _sequential_rules(job: Job, given: Table) -> Patterns:
    splits = job.work.table(
        STEPS.splits(found=_counted_sequences(job, given), coding=sequences.steps_coding(job))
    )
    counts = sequential_rules.side_counts(job, sequences.clock_of(job), splits)
    return sequential_rules.as_patterns(job, splits, counts)


def _counted_sequences(job: Job, given: Table) -> Relation:
    counts = recount_sequences(job.task, sequences.clock_of(job), given)
    return EVALUATE.sequences(given=given, counts=counts, coding=sequences.steps_coding(job))


_COUNTERS: dict[Kind, Callable[[Job, Table], Patterns]] = {
    Kind.ITEMSETS: _itemsets,
    Kind.RULES: _rules,
    Kind.NEGATIVE_PATTERNS: _rules,
    Kind.DEVIATIONS: _deviations,
    Kind.SEQUENCES: _sequences,
    Kind.SEQUENTIAL_RULES: _sequential_rules,
}
