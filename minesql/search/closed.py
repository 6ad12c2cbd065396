"""Finds closed and maximal itemsets by the search that suits the data."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from minesql.errors import TooManyPatternsError
from minesql.language.statement import Condensation
from minesql.planner.pruning import Pruning
from minesql.search.closed_bitmaps import BitmapSearch
from minesql.search.closed_masks import MaskSearch
from minesql.search.closed_tree import CLOSED
from minesql.search.itemsets import search
from minesql.search.kernel import TREE
from minesql.search.pairs import MOST_ROOTS
from minesql.search.reduction import reduce
from minesql.search.task import WORD_BITS, Budget, Sets, Task

_WIDEST_MASK = 4 * WORD_BITS
_DENSE = 0.2  # the support of the typical occurrence's item, from which masks beat bitmaps
_SHORT_BASKET = 60  # items in the typical occurrence's basket
_MOST_PAIRS = 1_000_000  # that could be frequent
_FEW_FREQUENT = 1_000_000


def find_closed(task: Task, coding: Any, condensation: Condensation) -> Sets:
    """The closed or maximal sets that pruning spares."""
    task = reduce(task)
    survey, is_maximal = task.work.survey, condensation == Condensation.MAXIMAL
    roots = survey.table(TREE.roots(items=task.frequent(task.items), pruning=task.pruning, coding=coding))
    profile = survey.advice(TREE.profile(roots=roots))
    widest, occurrences, weighted_support = profile[0] if profile else (MOST_ROOTS, 0, 0)
    density = weighted_support / occurrences if occurrences else 0
    prefers_masks = widest <= WORD_BITS or density >= _DENSE
    wants_masks = prefers_masks if task.strategy == "auto" else task.strategy != "words"
    has_masks = wants_masks and widest <= _WIDEST_MASK and not task.conflicts
    if not has_masks and (sets := _among_few_frequent(task, coding, condensation)):
        return sets
    seen = f"up to {widest:,} items in a class, typically in {density:.1%} of the baskets"
    task.choices.append(
        f"{'masks' if has_masks else 'words'}: {seen}" if profile else "chosen as it runs; shown is words"
    )
    if has_masks and is_maximal and task.pruning.pattern_tests:
        task.choices.append(
            "masks add items that fail a condition too, to find the supersets that rule a set out"
        )
    tree = MaskSearch if has_masks else BitmapSearch
    return Sets(tree(task, coding, roots, widest, is_maximal=is_maximal).run(), coding)


def _among_few_frequent(task: Task, coding: Any, condensation: Condensation) -> Sets | None:
    """In short baskets most frequent sets are closed, and listing them beats testing each closure."""
    work = task.work
    if task.strategy != "auto" or task.pruning != Pruning():
        return None
    sizes = work.survey.advice(CLOSED.basket_sizes(occurrences=task.occurrences))
    least_n = task.least_n(task.thresholds)
    if not sizes or not isinstance(least_n, int):
        return None
    [(typical_size, pairs)] = sizes
    if typical_size > _SHORT_BASKET or pairs / max(least_n, 1) > _MOST_PAIRS:
        return None
    trial = replace(one_size_more(task), budget=Budget(min(_FEW_FREQUENT, task.budget.limit)), choices=[])
    earlier = work.tables()
    try:
        frequent = search(trial, coding)
    except TooManyPatternsError:
        work.drop(*(work.tables() - earlier))
        return None
    task.budget.spend(trial.budget.spent)
    task.choices.extend(
        [*trial.choices, f"lists the frequent sets first, unless there are over {trial.budget.limit:,}"]
    )
    return condense(task, frequent, condensation)


def one_size_more(task: Task) -> Task:
    """One more item shows whether a set of the greatest size can grow."""
    return task if task.max_size is None else replace(task, max_size=task.max_size + 1)


def condense(task: Task, frequent: Sets, condensation: Condensation) -> Sets:
    """The closed or maximal ones among all the `frequent` sets."""
    same_count = condensation == Condensation.CLOSED
    outermost = CLOSED.outermost(sets=frequent.relation, coding=frequent.coding, same_count=same_count)
    return Sets(task.work.table(outermost), frequent.coding)
