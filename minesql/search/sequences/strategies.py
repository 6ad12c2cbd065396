"""The strategies for sequences, and what makes their results closed or maximal."""

from dataclasses import replace

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Relation, Table
from minesql.errors import TooManyPatternsError
from minesql.items.times import Clock
from minesql.language.statement import Condensation
from minesql.planner.pushdown import Abilities
from minesql.search.paths import grow_paths
from minesql.search.sequences.candidates import GROWTH, SUBSEQUENCES, Focus
from minesql.search.sequences.levels import RedundantError, grow
from minesql.search.sequences.recount import recount, supporting_sequences
from minesql.search.task import Task

_LONG = 16  # items; where a full check follows, trying each cut of a longer pattern isn't worth it
STRATEGIES = {
    "auto": Abilities(items_repeat=True),
    "gsp": Abilities(items_repeat=True, cuts_branches=False),
    "postfilter": Abilities(items_repeat=True),
}


def find_sequences(
    task: Task, clock: Clock, focus: Focus, condensation: Condensation | None = None
) -> Relation:
    """part, steps, size, length, n."""
    if not condensation:
        return _frequent(task, clock, focus)
    same_count = condensation == Condensation.CLOSED
    if clock.max_gap:
        # The patterns between a short one and a long one may be infrequent, so no bound on size can be used.
        found = _frequent(replace(task, max_size=None), clock, focus)
        family = "part, n" if same_count else "part"
        return _uncontained(task, _unextended(task, found, same_count, _LONG), family, same_count)
    spent = task.budget.spent
    try:
        # Listing them all is quicker, unless they are many and few are closed.
        # One more item shows whether a pattern can grow.
        bounded = replace(task, max_size=task.max_size and task.max_size + 1)
        found = _frequent(bounded, clock, focus, unless_redundant=task.max_size is None)
        return _unextended(task, found, same_count)
    except (RedundantError, TooManyPatternsError):
        task.budget.spent, task.work.stage = spent, ""
    focus = replace(focus, skips_unclosed=True, same_count=same_count)
    found = _keyed(task, grow(replace(task, max_size=None), clock, focus))
    return _uncontained(task, found, "part, n, checksum" if same_count else "part", same_count)


def _frequent(task: Task, clock: Clock, focus: Focus, *, unless_redundant: bool = False) -> Relation:
    if task.strategy != "postfilter" or clock == clock.without_gaps():
        return grow_paths(task, clock, focus) or grow(task, clock, focus, unless_redundant=unless_redundant)
    loose = _keyed(task, grow(replace(task, quota=None), clock.without_gaps(), focus))
    counts = recount(task, clock, loose)
    return GROWTH.recounted(patterns=loose, counts=counts, thresholds=task.thresholds)


def _unextended(task: Task, found: Relation, same_count: bool, longest: int | None = None) -> Table:
    patterns = _keyed(task, found)
    shorter = SUBSEQUENCES.subsequences(patterns=patterns, longest=longest)
    return task.work.table(
        SUBSEQUENCES.unextended(patterns=patterns, subsequences=shorter, same_count=same_count)
    )


def _uncontained(task: Task, patterns: Table, family: str, same_count: bool) -> Relation:
    """Looks for each pattern in the longer ones of its family, as if those were the data."""
    work = task.work
    sought = work.table(SUBSEQUENCES.rivals(patterns=patterns, family=family, as_containers=False))
    if sought.is_empty:
        return patterns
    containers = SUBSEQUENCES.rivals(patterns=patterns, family=family, as_containers=True)
    events = work.table(SUBSEQUENCES.pattern_events(patterns=containers))
    clock = Clock(Type("BIGINT", Family.INTEGER))
    inside = supporting_sequences(replace(task, occurrences=events), clock, sought)
    return SUBSEQUENCES.uncontained(patterns=patterns, supporting=inside, same_count=same_count)


def _keyed(task: Task, patterns: Relation) -> Table:
    return task.work.table(GROWTH.keyed(patterns=patterns))
