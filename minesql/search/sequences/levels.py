"""Grows frequent sequences one item at a time."""

from dataclasses import replace

from minesql.engines.workspace import TABLES, Relation, Table
from minesql.items.times import Clock
from minesql.search.reduction import reduce
from minesql.search.sequences.candidates import GROWTH, Focus, Generator, Level
from minesql.search.sequences.events import Events, lay_out
from minesql.search.sequences.guard import GUARD, MARGIN, Guard
from minesql.search.sequences.matchers import Ends, choose_matcher
from minesql.search.sequences.runs import grow_runs, suits_runs
from minesql.search.sequences.search import ClosedSearch, Search
from minesql.search.task import Task

_SIZES_PER_TABLE = 32  # a deep search merges its levels, as each table costs memory
_MANY_PATTERNS = 20_000
_MOSTLY_REDUNDANT = 0.8  # the share of a level that is as frequent as its parents
_MANY_PAIRS = 10_000_000
_SAMPLED_ITEMS = 200


class RedundantError(Exception):
    """Most frequent sequences aren't closed, so listing them all is a waste."""


def grow(task: Task, clock: Clock, focus: Focus, *, unless_redundant: bool = False) -> Relation:
    """part, steps, size, length, n for the frequent sequences that pruning spares.

    If the focus skips unclosed patterns, they also have the `checksum` of their sequences.
    """
    work, survey, reduced = task.work, task.work.survey, reduce(task)
    frequent = task.frequent(reduced.items)
    items = survey.table(GROWTH.items(items=frequent, pruning=task.pruning, anchor=focus.anchor))
    singles = survey.table(GROWTH.singles(items=items, pruning=task.pruning, anchor=focus.anchor))
    task.budget.spend(singles.rows)
    levels: list[Relation] = [singles]
    last_size = work.depth(task.max_size)
    if last_size > 1 and not items.is_empty:
        generator = Generator(task, clock, focus, items)
        events = _events(generator, reduced.occurrences, items)
        _refuse_long_sequences(generator, events, reduced.occurrences, singles, last_size)
        search = _search(generator, events, last_size)
        levels = _levels(search, singles, last_size, unless_redundant)
    found = TABLES.stacked(relations=levels, columns=_columns(focus))
    return GROWTH.turned(patterns=found) if focus.backwards else found


def _columns(focus: Focus) -> str:
    return "part, steps, size, length, n" + (", checksum" if focus.skips_unclosed else "")


def _events(generator: Generator, occurrences: Table, items: Relation) -> Events:
    task, focus = generator.task, generator.focus
    return lay_out(
        replace(task, work=task.work.survey),
        occurrences,
        items,
        generator.clock,
        least_events=1 if focus.skips_unclosed else 2,
        backwards=focus.backwards,
    )


def _search(generator: Generator, events: Events, last_size: float) -> Search:
    task, focus, items = generator.task, generator.focus, generator.items
    least_n = task.least_n(task.thresholds)
    if focus.skips_unclosed:
        ends = Ends(task.work, events)
        task.choices.append("backscan: extends only the sequences that a closed one may start with")
        return ClosedSearch(generator, events, ends, ends.pairs(least_n))
    matcher = choose_matcher(task.work, events, items if last_size > 2 else None)
    pairs = matcher.pairs(least_n)
    if last_size > 2 and not focus.anchor and task.strategy != "gsp":
        matcher = matcher.for_triples(pairs, items)
    task.choices.append(matcher.description)
    return Search(generator, events, matcher, pairs)


def _first_level(search: Search, singles: Table) -> Level:
    thresholds = search.task.thresholds
    return Level(1, singles, singles, search.pairs, None, thresholds, search.task.least_n(thresholds))


def _refuse_long_sequences(
    generator: Generator, events: Events, occurrences: Table, singles: Table, last_size: float
) -> None:
    """Where even the pairs would take long, looks ahead among a sample of the items."""
    task, work, shape = generator.task, generator.task.work, events.shape
    one_in = min(shape.longest, singles.rows or 0) // _SAMPLED_ITEMS if shape else 0
    if not shape or shape.pairs < _MANY_PAIRS or one_in < 2 or task.quota or generator.focus.skips_unclosed:
        return
    sample = work.table(GUARD.some_items(singles=singles, one_in=one_in))
    few = _events(generator, occurrences, sample)
    matcher = Ends(work, few)
    search = Search(generator, few, matcher, matcher.pairs(task.least_n(task.thresholds)))
    level = _first_level(search, sample)
    following = search.extend(level, search.workload(level), None).following
    pairs = following and following.patterns
    # The pairs of any one item would be scaled up too far.
    if pairs and (pairs.rows or 0) > 10 * (sample.rows or 0):
        task.budget.check((pairs.rows or 0) * one_in**2 / MARGIN)
    Guard(search, last_size).look_ahead(level)


def _levels(search: Search, singles: Table, last_size: float, unless_redundant: bool) -> list[Relation]:
    task, work, focus = search.task, search.task.work, search.generator.focus
    guard, level = Guard(search, last_size), _first_level(search, singles)
    merged: list[Relation] = []
    recent: list[Relation] = []
    lasting: set[Table] = set()
    while level.size < last_size:
        work.stage = f"size {level.size + 1}"
        thresholds = task.raised_thresholds(level.thresholds, [*merged, *recent, level.patterns])
        level = replace(level, thresholds=thresholds, least_n=task.least_n(thresholds))
        if focus.anchor or focus.skips_unclosed:  # these don't count the suffixes that a merge needs
            level = replace(level, extensions=search.pairs)
        workload = search.workload(level)
        guard.watch(level, workload)
        kept, following = search.extend(level, workload, task.budget)
        recent.append(kept)
        work.release(level.shorter_ends, level.shorter_matches)
        if following is None:
            break
        shorter, level, longer = level, following, following.patterns
        if unless_redundant and _is_redundant(task, shorter, longer):
            raise RedundantError
        if level.size % _SIZES_PER_TABLE == 0 and longer.rows:
            if suits_runs(search, shorter, level):
                recent += [longer, *grow_runs(search, level, last_size)]
                break
            merged.append(table := work.table(TABLES.stacked(relations=recent, columns=_columns(focus))))
            lasting = (lasting or work.tables()) | {table}
            work.drop(
                *(work.tables() - lasting - {longer, level.shorter_ends, level.shorter_matches, thresholds})
            )
            recent = []
    else:
        recent.append(level.patterns)
    work.stage = ""
    return merged + recent


def _is_redundant(task: Task, level: Level, longer: Table) -> bool:
    if (longer.rows or 0) < _MANY_PATTERNS:
        return False
    share = task.work.estimate(GROWTH.redundant_share(patterns=longer, parents=level.patterns), default=0)
    return bool(share > _MOSTLY_REDUNDANT)
