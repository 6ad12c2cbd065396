"""Counts given itemsets, and lists the baskets that hold them."""

from __future__ import annotations

import sys
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.planner.pruning import Pruning, State, Test
from minesql.search.itemsets import search
from minesql.search.task import WORD_BITS, Budget, Task

RECOUNT = SqlFile("search/recount")
SUPPORTING = SqlFile("search/supporting")
_ITEMS_PER_STEP = 6
_MOST_BASKETS = 2**37


def recount(task: Task, sets: Relation) -> Table:
    """items, n for each distinct sorted list `items` of `sets`; n may be 0. The task's bounds are ignored.

    It is a search that may visit only the nodes on the way to these sets. Each node carries the sum of its
    items' hashes, which is looked up in a guide. A collision only costs a needless count.
    """
    work = task.work
    wanted = work.table(RECOUNT.wanted(sets=sets), numbered=True)
    members = work.table(RECOUNT.members(wanted=wanted, items=task.items))
    guide = work.table(RECOUNT.guide(members=members))
    sql = work.sql
    guided = replace(
        task,
        items=work.table(RECOUNT.items(items=task.items, members=members)),
        thresholds=work.table(RECOUNT.thresholds(thresholds=task.thresholds)),
        pruning=Pruning(
            states={"path": State(sql.hash("item"), f"a.path + {sql.hash('b.item')}")},
            pattern_tests=(Test("", f"path IN (SELECT path FROM {guide})"),),
        ),
        wanted_pairs=RECOUNT.pairs(members=members),
        max_size=longest_set(task, wanted),
        budget=Budget(sys.maxsize),
        conflicts=None,
        strategy="auto",
        quota=None,
        pruned=None,
        choices=[],
    )
    found = search(guided, work.macros("codings/lists"))
    return work.table(RECOUNT.counts(wanted=wanted, found=found.relation))


def supporting_baskets(task: Task, sets: Relation) -> Relation:
    """pattern, basket, basket_size for each row (pattern, items) of `sets` and each basket that holds it."""
    shared, baskets = supporting_words(task, sets)
    return SUPPORTING.supporting(shared=shared, baskets=baskets)


def supporting_words(task: Task, sets: Relation) -> tuple[Table, Table]:
    """The same as bitmaps (pattern, word, bits), and the baskets that the bits stand for."""
    work, occurrences = task.work, task.occurrences
    members = work.table(SUPPORTING.members(sets=sets, items=task.items))
    baskets = work.table(SUPPORTING.baskets(occurrences=occurrences))
    stride = (baskets.rows or _MOST_BASKETS) // WORD_BITS + 1
    words = work.table(
        SUPPORTING.words(occurrences=occurrences, baskets=baskets, members=members, stride=stride)
    )
    later = work.table(SUPPORTING.later_words(words=words, members=members))
    shared: Table | None = None
    longest = longest_set(task, sets)
    for first in range(2, max(longest, 2) + 1, _ITEMS_PER_STEP):
        ranks = range(first, min(first + _ITEMS_PER_STEP, longest + 1))
        shared = work.table(
            SUPPORTING.shared(
                shared=shared, words=words, later_words=later, ranks=ranks, members=members, stride=stride
            )
        )
    assert shared is not None
    return shared, baskets


def longest_set(task: Task, sets: Relation) -> int:
    return int(task.work.estimate(RECOUNT.longest(sets=sets), default=task.work.depth(task.max_size)))
