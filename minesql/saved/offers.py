"""Finds each basket's best offers. queries/saved/recommend.sql says how."""

from __future__ import annotations

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.search.recount import supporting_baskets
from minesql.search.task import Task

RECOMMEND = SqlFile("saved/recommend")
_GROWTH = 2
_LEAST_FIRST_WAVE = 20_000  # a smaller one fills too few baskets to pay for its pass over them


def best_offers(task: Task, offers: Table, count: int) -> Relation:
    """basket, rank, offer for the `count` best items that each basket lacks."""
    work, picks = task.work, list[Table]()
    ends = _wave_ends(offers.rows)
    for first, last in zip([0, *ends], [*ends, None], strict=True):
        work.stage = f"wave {len(picks) + 1}"
        so_far = TABLES.stacked(relations=picks) if picks else None
        baskets = work.table(RECOMMEND.open_baskets(occurrences=task.occurrences, picks=so_far, count=count))
        if picks:
            rest = work.table(RECOMMEND.open_occurrences(occurrences=task.occurrences, baskets=baskets))
            task = replace(task, occurrences=rest)
        wave = work.table(RECOMMEND.wave(offers=offers, first=first, last=last))
        picked = RECOMMEND.picks(
            wave=wave,
            supporting=supporting_baskets(task, wave),
            baskets=baskets,
            occurrences=task.occurrences,
            earlier=picks,
            count=count,
        )
        picks.append(work.table(picked))
    work.stage = ""
    return TABLES.stacked(relations=picks)


def _wave_ends(offers: int | None) -> list[int]:
    """The last offer in each wave but the final one."""
    ends: list[int] = []
    end = (offers or 0) // _GROWTH
    while end >= _LEAST_FIRST_WAVE:
        ends.insert(0, end)
        end //= _GROWTH
    return ends
