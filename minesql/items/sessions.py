"""SESSIONS and CONSECUTIVE, which both depend on the row before. queries/items/times.sql says how."""

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Table, Workspace
from minesql.items.durations import TIMES, check_measurable, ticks, timing_ticks
from minesql.language.statement import Sessions, Statement

POSITION = Type("BIGINT", Family.INTEGER)


def paced(statement: Statement, work: Workspace, snapshot: Table, types: dict[str, Type]) -> Table:
    """The snapshot with the sessions' starts for their key, and positions for times. `types` is updated."""
    timing = statement.timing
    is_consecutive = bool(timing and timing.is_consecutive)
    basket_keys = {f"k{index}": key for index, key in enumerate(statement.group_by)}
    keys = [*(f"p{index}" for index in range(len(statement.partition_by))), *basket_keys]
    gaps = timing_ticks(timing, types["time"]) if timing and is_consecutive else {}

    def read(time: str, session_key: str | None, session_gap: str | None, *, positioned: bool) -> Table:
        query = TIMES.paced(
            snapshot=snapshot,
            columns=list(types),
            keys=[key for key in keys if key != session_key],
            time=time,
            type=types[time],
            session_key=session_key,
            session_gap=session_gap,
            positioned=positioned,
            min_gap=gaps.get("MIN GAP"),
            max_gap=gaps.get("MAX GAP"),
        )
        table = work.table(query)
        work.release(snapshot)
        if positioned:
            types.update(moment=types["time"], time=POSITION)
        return table

    for name, key in basket_keys.items():
        if isinstance(key, Sessions):
            gap = ticks("SESSIONS", key.gap, key.sql, types[name])
            check_measurable(work, snapshot, name, types[name], "SESSIONS", key.sql)
            if is_consecutive and timing and timing.time == key.sql:  # one sort serves both
                return read(name, name, gap, positioned=True)
            snapshot = read(name, name, gap, positioned=False)
    if timing and gaps:
        check_measurable(work, snapshot, "time", types["time"], "SEQUENCE BY", timing.time)
    return read("time", None, None, positioned=True) if is_consecutive else snapshot
