"""The strategies for sequences, and what makes their results closed or maximal."""

from dataclasses import replace

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.times import Clock
from minesql.language.statement import Condensation
from minesql.planner.pushdown import Abilities
from minesql.search.sequences.candidates import GROWTH, Focus
from minesql.search.sequences.levels import grow
from minesql.search.sequences.recount import recount, supporting_sequences
from minesql.search.task import Task

CLOSED = SqlFile("search/sequences/closed")
STRATEGIES = {
    "auto": Abilities(items_repeat=True),
    "gsp": Abilities(items_repeat=True, cuts_branches=False),
    "postfilter": Abilities(items_repeat=True),
}


def find_sequences(
    task: Task, clock: Clock, focus: Focus, condensation: Condensation | None = None
) -> Relation:
    """part, steps, size, length, n."""
    if condensation and task.max_size is not None:
        # One more item shows whether a pattern can grow, but under a max gap it may take many to bridge one.
        task = replace(task, max_size=None if clock.max_gap else task.max_size + 1)
    is_postfiltered = task.strategy == "postfilter" and clock != clock.without_gaps()
    found = _postfiltered(task, clock, focus) if is_postfiltered else grow(task, clock, focus)
    return _condensed(task, clock, found, condensation) if condensation else found


def _postfiltered(task: Task, clock: Clock, focus: Focus) -> Relation:
    loose = _keyed(task, grow(replace(task, quota=None), clock.without_gaps(), focus))
    counts = recount(task, clock, loose)
    return GROWTH.recounted(patterns=loose, counts=counts, thresholds=task.thresholds)


def _condensed(task: Task, clock: Clock, found: Relation, condensation: Condensation) -> Relation:
    work, same_count = task.work, condensation == Condensation.CLOSED
    patterns = _keyed(task, found)
    shorter = GROWTH.subsequences(patterns=patterns)
    kept = work.table(CLOSED.unextended(patterns=patterns, subsequences=shorter, same_count=same_count))
    if not clock.max_gap:
        return kept
    # The patterns between a short one and a long one may be infrequent, so look for each in all the others.
    events = work.table(CLOSED.pattern_events(patterns=kept))
    inside = supporting_sequences(
        replace(task, occurrences=events), Clock(Type("BIGINT", Family.INTEGER)), kept
    )
    return CLOSED.uncontained(patterns=kept, supporting=inside, same_count=same_count)


def _keyed(task: Task, patterns: Relation) -> Table:
    return task.work.table(GROWTH.keyed(patterns=patterns))
