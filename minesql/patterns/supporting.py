"""The baskets that hold patterns of any kind."""

from minesql.engines.workspace import Relation, Table
from minesql.patterns.itemsets import SETS
from minesql.patterns.kind import Job, Patterns
from minesql.patterns.sequences import STEPS, clock_of
from minesql.search.recount import supporting_baskets
from minesql.search.sequences.recount import supporting_sequences


def supporting(job: Job, patterns: Patterns, keyed: Table) -> Relation:
    """pattern, basket for each row of `keyed` and each basket or sequence that holds it."""
    if job.statement.timing:
        return supporting_sequences(job.task, clock_of(job), STEPS.step_lists(patterns=keyed))
    return supporting_baskets(job.task, SETS.item_lists(patterns=keyed, coding=patterns.codings["items"]))
