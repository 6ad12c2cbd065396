"""Finds frequent itemsets, by the strategy asked for or the one that suits the data."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from minesql.engines.base import Row
from minesql.engines.workspace import Relation, Table
from minesql.search.bitmaps import Bitmaps
from minesql.search.groups import BY_GROUP, with_odd_test_baskets
from minesql.search.kernel import TREE, Kernel
from minesql.search.lookahead import look_ahead
from minesql.search.masks import Masks
from minesql.search.pairs import MOST_ROOTS, Pairs
from minesql.search.reduction import reduce
from minesql.search.sparse import Sparse
from minesql.search.task import WORD_BITS, Sets, Task
from minesql.search.tree import PERFECT, Growth, Tree

_WIDEST_ROOT_MASK = 4 * WORD_BITS
_DENSE = 0.2  # the support of the typical occurrence's item, from which masks beat words
_NO_BOUND = 1_000_000


def choose_coding(task: Task) -> Any:
    """`task.items` must be all the items, as they were numbered."""
    count = task.items.rows
    if count and count <= WORD_BITS:
        return task.work.macros("codings/bits", count=count)
    return task.work.macros("codings/lists")


def search(task: Task, coding: Any) -> Sets:
    """The frequent sets that pruning spares."""
    task = with_odd_test_baskets(reduce(task))
    work, pruning = task.work, task.pruning
    survey = work.survey
    roots = survey.table(TREE.roots(items=task.frequent(task.items), pruning=pruning, coding=coding))
    if task.by_group:
        roots = survey.table(BY_GROUP.roots(roots=roots, occurrences=task.occurrences))
    is_apriori = task.strategy == "apriori"
    may_set_aside = task.may_set_aside and not (is_apriori or pruning.pattern_tests or pruning.branch_tests)
    growth = Growth(
        coding,
        sets_aside=may_set_aside and not task.conflicts and not task.quota,
        checks_subsets=is_apriori,
        reorders=not (pruning.order or task.wanted_pairs),
        by_group=task.by_group,
    )
    profile = survey.advice(TREE.profile(roots=roots))
    for widest, occurrences, _ in profile:
        look_ahead(replace(task, groups=None), widest, occurrences, partial(search, coding=coding))
    tree = Tree(task, _choose_kernel(task, roots, profile), growth, roots)
    tree.grow()
    nodes = TREE.all_nodes(levels=tree.levels, by_group=task.by_group)
    subsets = _perfect_subsets(task, tree, nodes, coding) if growth.sets_aside else []
    bound = task.max_size or _NO_BOUND
    return Sets(
        PERFECT.sets(nodes=nodes, subsets=subsets, coding=coding, max_size=bound, by_group=task.by_group),
        coding,
    )


def _choose_kernel(task: Task, roots: Table, profile: list[Row]) -> Kernel:
    widest, occurrences, weighted_support = profile[0] if profile else (MOST_ROOTS, 0, 0)
    density = weighted_support / occurrences if occurrences else 0
    is_narrow = widest <= _WIDEST_ROOT_MASK
    strategy = task.strategy
    if strategy in ("auto", "partition"):
        strategy = "masks" if widest <= WORD_BITS or (is_narrow and density >= _DENSE) else "words"
        seen = f"up to {widest:,} items in a class, typically in {density:.1%} of the baskets"
        task.choices.append(f"{strategy}: {seen}" if profile else "chosen as it runs; shown is words")
    if strategy in ("masks", "fpgrowth"):
        pairs = Pairs(task, roots, widest)
        return Masks(task, pairs, widest if strategy == "masks" and is_narrow else None)
    pairs = Pairs(task, roots, widest, may_have_head=True)
    return Sparse(task, pairs) if task.strategy == "auto" else Bitmaps(task, pairs)


def _perfect_subsets(task: Task, tree: Tree, nodes: Relation, coding: Any) -> list[Table]:
    """The subsets of the sets of perfect items, by size. Refuses an explosion before it is built."""
    work, total = task.work, tree.set_count(tree.levels)
    unlisted = total - sum(table.rows or 0 for _, table in tree.levels)
    if not unlisted:
        return []
    task.budget.spend(unlisted)
    members = work.table(PERFECT.members(nodes=nodes, coding=coding, max_size=task.max_size or _NO_BOUND))
    subsets: list[Table] = []
    while not subsets or subsets[-1].rows:
        shorter = subsets[-1] if subsets else None
        subsets.append(
            work.table(
                PERFECT.subsets(members=members, shorter=shorter, size=len(subsets) + 1, coding=coding)
            )
        )
    return subsets[:-1]
