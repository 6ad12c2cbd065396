"""Puts times and the timing clauses on one exact scale, so that no step after the events' knows a zone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Relation, Workspace
from minesql.items.durations import TIMES, check_measurable, timing_ticks
from minesql.items.source import Source
from minesql.language.statement import Timing


@dataclass(frozen=True)
class Clock:
    """The timing clauses as SQL numbers of ticks. Those that constrain nothing are None."""

    time_type: Type
    tick: str | None = None  # SQL for the ticks of `time`
    min_gap: str | None = None
    max_gap: str | None = None
    max_span: str | None = None
    width: str | None = None
    is_consecutive: bool = False  # then `time` is a position, and the max gap is 1
    timeline: Relation | None = None  # basket, time, tick: what the span is measured in, if not `tick`

    @property
    def is_bounded(self) -> bool:
        """Whether an element can come too late."""
        return bool(self.max_gap or self.max_span)

    def without_gaps(self) -> Clock:
        return replace(self, min_gap=None, max_gap=None, max_span=None, is_consecutive=False, timeline=None)


def moment_column(timing: Timing) -> str:
    """The column of the source's rows that has the user's own times."""
    return "moment" if timing.is_consecutive else "time"


def read_clock(timing: Timing, source: Source, work: Workspace) -> Clock:
    of = source.types[moment_column(timing)]
    given = timing_ticks(timing, of)
    if of.family == Family.TEXT:
        work.notice(
            f"SEQUENCE BY {timing.time} is text, so events are in alphabetical order, where 10 comes "
            "before 9. Cast it to a number, date or timestamp if that isn't their order in time."
        )
    span = given.get("MAX SPAN")
    if timing.is_consecutive:
        timeline = TIMES.timeline(rows=source.rows, moment="moment", type=of) if span else None
        position = source.types["time"]
        tick = work.render(TIMES.ticks(time="time", type=position))
        return Clock(position, tick, max_gap="1", max_span=span, is_consecutive=True, timeline=timeline)
    if not given:
        return Clock(of)
    check_measurable(work, source.rows, "time", of, "SEQUENCE BY", timing.time)
    positive = {clause: length for clause, length in given.items() if length != "0"}
    return Clock(
        time_type=of,
        tick=work.render(TIMES.ticks(time="time", type=of)),
        min_gap=positive.get("MIN GAP"),
        max_gap=given.get("MAX GAP"),
        max_span=span,
        width=positive.get("ELEMENT WIDTH"),
    )
