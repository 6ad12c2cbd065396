"""Counts given patterns in one group of a comparison."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Job, Patterns
from minesql.patterns.sequences import clock_of
from minesql.search.recount import recount
from minesql.search.sequences.recount import recount as recount_sequences
from minesql.search.task import Task

COMPARISON = SqlFile("patterns/comparison")


def group_columns(has_sides: bool) -> tuple[str, ...]:
    """The counts from which all the columns of a comparison follow."""
    return ("n_test", "n_total_test", *["n_antecedent_test"] * has_sides)


def counted_lists(patterns: Patterns) -> dict[str, str]:
    """Each count that the patterns have, and the list column that it counts."""
    whole = {"n": "elements" if "elements" in patterns.codings else "items"}
    sides = {"n_antecedent": "antecedent", "n_consequent": "consequent"}
    return whole | sides if "consequent" in patterns.codings else whole


def group_task(job: Job, group: str) -> Task:
    """The job's task, on the baskets of "test" or "control" alone."""
    work, task, source = job.work, job.task, job.corpus.source
    occurrences = work.table(
        COMPARISON.occurrences(occurrences=task.occurrences, baskets=job.corpus.groups.baskets, group=group)
    )
    items = COMPARISON.items(
        items=task.items, occurrences=occurrences, features=task.pruning.features, is_timed=task.is_timed
    )
    thresholds = COMPARISON.thresholds(thresholds=task.thresholds, parts=source.parts, group=group)
    return replace(
        task, occurrences=occurrences, items=work.table(items), thresholds=work.table(thresholds), quota=None
    )


def count_lists(job: Job, task: Task, patterns: Relation, lists: Mapping[str, str], coding: Any) -> Relation:
    """coded, n for each distinct value of the `lists` of these patterns, in the baskets of `task`."""
    columns = list(lists.values())
    if not task.is_timed:
        counts = recount(task, COMPARISON.sets(patterns=patterns, lists=columns, coding=coding))
        return COMPARISON.set_counts(counts=counts, coding=coding)
    wanted = job.work.table(COMPARISON.sequences(patterns=patterns, lists=columns))
    found = recount_sequences(task, clock_of(job), wanted)
    return job.work.table(COMPARISON.sequence_counts(sequences=wanted, counts=found))


def shares_in_test(job: Job, patterns: Table) -> tuple[Relation, Relation]:
    """The share of each pattern's baskets, and of each partition's, that are in the test group."""
    source, coding = job.corpus.source, job.work.macros("codings/lists")
    group = job.corpus.groups.smaller
    pooled, counts = (
        count_lists(job, task, patterns, {"n": "items"}, coding)
        for task in (job.task, group_task(job, group))
    )
    shares = COMPARISON.test_shares(patterns=patterns, pooled=pooled, counts=counts, group=group)
    return shares, COMPARISON.partition_shares(parts=source.parts)


def counts_in_test(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    """Only the smaller group is counted. The other has the rest."""
    source = job.corpus.source
    group = job.corpus.groups.smaller
    lists = {count: name for count, name in counted_lists(patterns).items() if f"{count}_test" in names}
    counts = count_lists(job, group_task(job, group), keyed, lists, patterns.codings[lists["n"]])
    return COMPARISON.test_counts(patterns=keyed, counts=counts, lists=lists, parts=source.parts, group=group)
