"""Grows frequent sequences one item at a time."""

from dataclasses import replace

from minesql.engines.workspace import TABLES, Relation, Table, Workspace
from minesql.items.times import Clock
from minesql.search.reduction import reduce
from minesql.search.sequences.candidates import GROWTH, Focus, Generator, Level
from minesql.search.sequences.events import lay_out
from minesql.search.sequences.matchers import Matcher, choose_matcher
from minesql.search.task import Task

# A level is worked in batches of parents that give about this much, which bounds memory and lets
# max_patterns stop an explosion before the level is built.
_BATCH_CANDIDATES = 2_000_000
_BATCH_MATCHES = 50_000_000


def grow(task: Task, clock: Clock, focus: Focus) -> Relation:
    """part, steps, size, length, n for the frequent sequences that pruning spares."""
    work, survey, reduced = task.work, task.work.survey, reduce(task)
    frequent = task.frequent(reduced.items)
    items = survey.table(GROWTH.items(items=frequent, pruning=task.pruning, anchor=focus.anchor))
    levels = [survey.table(GROWTH.singles(items=items, pruning=task.pruning, anchor=focus.anchor))]
    task.budget.spend(levels[0].rows)
    last_size = work.depth(task.max_size)
    if last_size > 1 and not items.is_empty:
        events = lay_out(
            replace(task, work=survey),
            reduced.occurrences,
            items,
            clock,
            least_events=2,
            backwards=focus.backwards,
        )
        matcher = choose_matcher(work, events, items if last_size > 2 else None)
        pairs = matcher.pairs(task.least_n(task.thresholds))
        if last_size > 2 and not focus.anchor and task.strategy != "gsp":
            matcher = matcher.for_triples(pairs, items)
        task.choices.append(matcher.description)
        levels = _Search(Generator(task, clock, focus, items), matcher).levels(levels[0], pairs, last_size)
    found = GROWTH.found(levels=levels)
    return GROWTH.turned(patterns=found) if focus.backwards else found


class _Search:
    def __init__(self, generator: Generator, matcher: Matcher) -> None:
        self._task = generator.task
        self._work = generator.task.work
        self._generator = generator
        self._matcher = matcher
        self._shorter_ends = matcher.singles  # of the patterns one item shorter than the last level's

    def levels(self, singles: Table, pairs: Table, last_size: float) -> list[Table]:
        levels, thresholds = [singles], self._task.thresholds
        while len(levels) < last_size:
            self._work.stage = f"size {len(levels) + 1}"
            thresholds = self._task.raised_thresholds(thresholds, levels)
            # An anchored search doesn't count the suffixes that a merge needs.
            extensions = pairs if len(levels) == 1 or self._generator.focus.anchor else levels[-1]
            least_n = self._task.least_n(thresholds)
            longer = self._extend(Level(len(levels), levels[-1], extensions, thresholds, least_n))
            if longer is None or longer.is_empty:
                break
            levels.append(longer)
        self._work.stage = ""
        return levels

    def _extend(self, level: Level) -> Table | None:
        work, matcher = self._work, self._matcher
        frequent: list[Table] = []
        ends: list[Table] = []
        batches, numbered = self._batch_count(level), 0
        for batch in range(batches):
            parents = GROWTH.batch(level=level, batches=batches, batch=batch)
            candidates = self._generator.after(level, parents, numbered)
            numbered += candidates.rows or 0
            if self._task.strategy == "gsp" and level.size > 1:
                candidates = self._generator.pruned(candidates, level)
            if candidates.is_empty:
                continue
            if level.size > 1:
                extended = GROWTH.extended(level=level, candidates=candidates, by_rarest=matcher.by_rarest)
                ends.append(matcher.ends(self._shorter_ends, extended))
            counts: Relation
            if level.size == 1 and matcher.counts_pairs_exactly:
                counts = GROWTH.pair_counts(candidates=candidates, level=level)
            else:
                counts = matcher.counts(ends[-1] if ends else matcher.singles, candidates)
            frequent.append(work.table(GROWTH.frequent(counts=counts, candidates=candidates, level=level)))
            self._task.budget.spend(frequent[-1].rows)
            work.release(candidates)
        if ends:
            work.release(None if self._shorter_ends is matcher.singles else self._shorter_ends)
            self._shorter_ends = _gathered(work, ends)
        return _gathered(work, frequent) if frequent else None

    def _batch_count(self, level: Level) -> int:
        patterns, items = level.patterns.rows or 0, self._generator.items.rows or 0
        most_candidates = patterns * min(level.extensions.rows or 0, 2 * items)
        most_matches = patterns * (self._task.basket_count or 0)
        room = _BATCH_MATCHES * self._work.engine.batch_scale
        if most_candidates <= 4 * _BATCH_CANDIDATES and most_matches <= room:  # the bounds are loose
            return 1
        [(candidates, matches)] = self._work.need(GROWTH.workload(level=level))
        return min(patterns, int(max(candidates // _BATCH_CANDIDATES, matches // room)) + 1)


def _gathered(work: Workspace, tables: list[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    whole = work.table(TABLES.stacked(relations=tables))
    work.release(*tables)
    return whole
