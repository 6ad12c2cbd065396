"""Counts given itemsets, and lists the baskets that hold them."""

from __future__ import annotations

import sys
from dataclasses import replace

from minesql.engines.workspace import Relation, Table
from minesql.planner.pruning import Pruning, State, Test
from minesql.search.itemsets import search
from minesql.search.task import WORD_BITS, Budget, Task
from minesql.search.tree import PLANNED_SIZES

_ITEMS_PER_STEP = 6
_MOST_BASKETS = 2**37


def recount(task: Task, sets: Relation) -> Table:
    """items, n for each distinct sorted list `items` of `sets`; n may be 0. The task's bounds are ignored.

    It is a search that may visit only the nodes on the way to these sets. Each node carries the sum of its
    items' hashes, which is looked up in a guide. A collision only costs a needless count.
    """
    work = task.work
    wanted = work.numbered_table("search/recount/wanted", sets=sets)
    members = work.table("search/recount/members", wanted=wanted, items=task.items)
    guide = work.table("search/recount/guide", members=members)
    sql = work.sql
    guided = replace(
        task,
        items=work.table("search/recount/items", items=task.items, members=members),
        thresholds=work.table("search/recount/thresholds", thresholds=task.thresholds),
        pruning=Pruning(
            states={"path": State(sql.hash("item"), f"a.path + {sql.hash('b.item')}")},
            pattern_tests=(Test("", f"path IN (SELECT path FROM {guide})"),),
        ),
        wanted_pairs=work.subquery("search/recount/pairs", members=members),
        max_size=_longest(task, wanted),
        budget=Budget(sys.maxsize),
        conflicts=None,
        strategy="auto",
        quota=None,
        pruned=None,
        choices=[],
    )
    found = search(guided, work.macros("codings/lists"))
    return work.table("search/recount/counts", wanted=wanted, found=found.relation)


def holders(task: Task, sets: Relation) -> Relation:
    """pattern, basket, basket_size for each row (pattern, items) of `sets` and each basket that holds it."""
    work = task.work
    members = work.table("search/holders/members", sets=sets, items=task.items)
    baskets = work.table("search/holders/baskets", occurrences=task.occurrences)
    shape = {"members": members, "stride": (baskets.rows or _MOST_BASKETS) // WORD_BITS + 1}
    words = work.table("search/holders/words", occurrences=task.occurrences, baskets=baskets, **shape)
    later = work.table("search/holders/later_words", words=words, members=members)
    shared: Table | None = None
    longest = _longest(task, sets)
    for first in range(2, max(longest, 2) + 1, _ITEMS_PER_STEP):
        turns = range(first, min(first + _ITEMS_PER_STEP, longest + 1))
        shared = work.table(
            "search/holders/shared", shared=shared, words=words, later_words=later, turns=turns, **shape
        )
    return work.subquery("search/holders/holders", shared=shared, baskets=baskets)


def _longest(task: Task, sets: Relation) -> int:
    rows = task.work.fetch("search/recount/longest", sets=sets)
    return int(rows[0][0] if rows else task.max_size or PLANNED_SIZES)
