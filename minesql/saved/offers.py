"""Finds each basket's best offers. An offer is a rule and one item of its consequent."""

from __future__ import annotations

from dataclasses import replace

from minesql.engines.workspace import Relation, Table
from minesql.search.recount import supporting_baskets
from minesql.search.task import Task

_STRIDE = 2**31  # above every item, so that an offer and an item make one sortable number
_GROWTH = 2
_LEAST_FIRST_WAVE = 20_000  # a smaller one fills too few baskets to pay for its pass over them


def best_offers(task: Task, offers: Table, count: int) -> Relation:
    """basket, rank, offer for the `count` best items that each basket lacks.

    The offers are tried in waves, best first. Large baskets would match most of the rules, but the first
    waves fill them, and the weak rules then meet only the small baskets that are left.
    """
    work, picks = task.work, list[Table]()
    ends = _wave_ends(offers.rows)
    for first, last in zip([0, *ends], [*ends, None], strict=True):
        work.stage = f"wave {len(picks) + 1}"
        baskets = work.table("saved/recommend/open", occurrences=task.occurrences, picks=picks, count=count)
        if picks:
            rest = work.table("saved/recommend/rest", occurrences=task.occurrences, baskets=baskets)
            task = replace(task, occurrences=rest)
        wave = work.table("saved/recommend/wave", offers=offers, first=first, last=last, stride=_STRIDE)
        picks.append(
            work.table(
                "saved/recommend/picks",
                wave=wave,
                holders=supporting_baskets(task, wave),
                baskets=baskets,
                occurrences=task.occurrences,
                earlier=picks,
                count=count,
                stride=_STRIDE,
            )
        )
    work.stage = ""
    return work.subquery("saved/recommend/all_picks", picks=picks)


def _wave_ends(offers: int | None) -> list[int]:
    """The last offer in each wave but the final one."""
    ends: list[int] = []
    end = (offers or 0) // _GROWTH
    while end >= _LEAST_FIRST_WAVE:
        ends.insert(0, end)
        end //= _GROWTH
    return ends
