"""RECOMMEND with sequential rules. queries/saved/next_steps.sql says which of them apply."""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.items.source import Source
from minesql.items.times import read_clock
from minesql.language.statement import Timing
from minesql.saved.offers import RECOMMEND
from minesql.search.sequences.recount import supporting_sequences
from minesql.search.task import Task

NEXT_STEPS = SqlFile("saved/next_steps")


def best_next_steps(task: Task, timing: Timing, source: Source, offers: Table, count: int) -> Relation:
    """basket, rank, offer for the `count` best items to follow each sequence."""
    work, clock = task.work, read_clock(timing, source, task.work)
    wave = work.table(RECOMMEND.wave(offers=offers, first=0, last=None))
    endings = work.table(NEXT_STEPS.endings(wave=wave, items=task.items, has_width=bool(clock.width)))
    occurrences = NEXT_STEPS.occurrences(
        occurrences=task.occurrences, rows=source.rows, items=task.items, endings=endings, clock=clock
    )
    twinned = replace(
        task,
        occurrences=work.table(occurrences),
        items=work.table(NEXT_STEPS.items(items=task.items)),
        is_timed=True,
    )
    supporting = supporting_sequences(twinned, clock, endings)
    return NEXT_STEPS.picks(wave=wave, endings=endings, supporting=supporting, count=count)
