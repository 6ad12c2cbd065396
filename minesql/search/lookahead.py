"""Refuses an explosion in long baskets before their pairs are counted, which alone can take a minute."""

import math
from collections.abc import Callable
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.errors import TooManyPatternsError
from minesql.search.task import Budget, Sets, Task

LOOKAHEAD = SqlFile("search/lookahead")
_BUCKET_WIDTH = 24  # items
_LONG_BASKET = 300  # frequent items, on average; in shorter ones the pairs cost little more than the sample
_MANY_PAIRS = 5_000_000  # in all the baskets
_LARGEST_SIZE = 64  # worth adding up the sets of
_DECISIVE_HITS = 10_000  # in a sample, if they also stand for twice the patterns allowed


def look_ahead(task: Task, widest_class: int, occurrences: float, search: Callable[[Task], Sets]) -> None:
    """Deals the items into random buckets, and has `search` find the pairs and triples within each."""
    work, pruning, budget = task.work, task.pruning, task.budget
    length = occurrences / (task.basket_count or math.inf)
    if widest_class < _LONG_BASKET or length < _LONG_BASKET or occurrences * length / 2 < _MANY_PAIRS:
        return
    if task.quota or task.wanted_pairs or "bucket" in pruning.features:
        return
    buckets = widest_class // _BUCKET_WIDTH
    items = work.table(LOOKAHEAD.dealt(items=task.frequent(task.items), pruning=pruning, buckets=buckets))
    sample = replace(
        task,
        items=items,
        pruning=replace(pruning, features=(*pruning.features, "bucket"), class_feature="bucket"),
        max_size=3 if task.max_size is None else min(task.max_size, 3),
        budget=Budget((items.rows or 0) + max(_DECISIVE_HITS, 2 * budget.limit // buckets)),
        strategy="auto",
        may_set_aside=False,
        pruned=None,
        choices=[],
    )
    try:
        sizes = work.advice(LOOKAHEAD.sizes(sets=search(sample).relation))
    except TooManyPatternsError:
        raise budget.refusal() from None
    for size, hits in sizes:
        # The triples that share a pair are hit or missed together.
        together = 2 * _BUCKET_WIDTH if size == 3 else 1
        budget.foresee(hits // together, together * buckets ** (size - 1), held=budget.spent)


def check_single_baskets(task: Task, whole: int) -> None:
    """In min-Apriori, any items whose shares of one basket each reach the threshold are a frequent set."""
    if task.quota or task.conflicts or task.pruning.pattern_tests or task.pruning.branch_tests:
        return
    counts = LOOKAHEAD.large_shares(
        shares=task.occurrences, items=task.items, thresholds=task.thresholds, whole=whole
    )
    count = int(task.work.estimate(counts, default=0))
    sizes = range(1, min(count, _LARGEST_SIZE if task.max_size is None else task.max_size) + 1)
    task.budget.check(sum(math.comb(count, size) for size in sizes))
