"""The quick search for CONSECUTIVE sequences. queries/search/paths.sql says how."""

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.items.times import Clock
from minesql.search.reduction import reduce
from minesql.search.sequences.candidates import GROWTH, Focus
from minesql.search.task import Task

PATHS = SqlFile("search/paths")
_MOST_TIED_PAIRS = 1  # for each event; with more, it pays to make candidates before counting
_LONGEST = 32  # items


def grow_paths(task: Task, clock: Clock, focus: Focus) -> Relation | None:
    """part, steps, size, length, n for the frequent paths that pruning spares, if this search suits them."""
    if not clock.is_consecutive or task.strategy != "auto":
        return None
    work, survey = task.work, task.work.survey
    ties = survey.table(PATHS.ties(occurrences=task.occurrences))
    [(tied_pairs, most_tied)] = survey.advice(PATHS.tie_sizes(ties=ties)) or [(0, 0)]
    spent, levels = task.budget.spent, None
    if tied_pairs <= _MOST_TIED_PAIRS * (task.occurrences.rows or 0):
        levels = _levels(task, clock, focus, ties, most_tied)
    work.release(ties)
    if levels is None:
        task.budget.spent = spent
        return None
    task.choices.append("paths: counts what comes next after each match, as the elements are consecutive")
    found = TABLES.stacked(relations=levels, columns="part, steps, size, length, n")
    return GROWTH.turned(patterns=found) if focus.backwards else found


def _levels(task: Task, clock: Clock, focus: Focus, ties: Table, most_tied: int) -> list[Table] | None:
    """None if they grow so long or so wide that they need the shortcuts and guards of the general search."""
    work, pruning, anchor, reduced = task.work, task.pruning, focus.anchor, reduce(task)
    items = work.table(GROWTH.items(items=task.frequent(reduced.items), pruning=pruning, anchor=anchor))
    levels = [work.table(GROWTH.singles(items=items, pruning=pruning, anchor=anchor))]
    task.budget.spend(levels[0].rows)
    every = PATHS.events(occurrences=reduced.occurrences, clock=clock, backwards=focus.backwards)
    events = work.table(every) if clock.timeline else every
    tied = PATHS.events(occurrences=reduced.occurrences, clock=clock, backwards=focus.backwards, ties=ties)
    tied_events = None if ties.is_empty else work.table(tied)
    tests = (*pruning.pattern_tests, *pruning.branch_tests, *focus.tests)
    shorter: Relation = PATHS.starts(events=events, clock=clock)
    thresholds, last_size = task.thresholds, work.depth(task.max_size)
    while len(levels) < last_size and not levels[-1].is_empty:
        size = len(levels) + 1
        if (rows := levels[-1].rows) and (size > _LONGEST or rows * most_tied > task.budget.limit):
            work.drop(*levels, shorter, events, tied_events)
            return None
        work.stage = f"size {size}"
        thresholds = task.raised_thresholds(thresholds, levels)
        extending = PATHS.extensions(
            shorter=shorter,
            patterns=levels[-1],
            thresholds=thresholds,
            events=events,
            tied=tied_events,
            clock=clock,
            anchor=anchor,
        )
        extensions = work.table(extending) if size < last_size else extending
        frequent = PATHS.frequent(
            extensions=extensions,
            parents=levels[-1],
            items=items,
            thresholds=thresholds,
            size=size,
            pruning=pruning,
            conflicts=task.conflicts,
            anchor=anchor,
        )
        levels.append(work.table(PATHS.numbered(patterns=task.passing("candidates", frequent, tests))))
        task.budget.spend(levels[-1].rows)
        work.drop(shorter)
        shorter = extensions
    work.stage = ""
    work.drop(shorter, events, tied_events)
    return levels
