"""Sessions and paths in a generated click log, and what the columns of a funnel add to finding them."""

from benchmarks.datasets import Dataset
from benchmarks.job import Call, Contender, Job
from benchmarks.suites.build import product, yardstick

MILLION = Dataset("clicks-1m", "clicks", {"events": 1_000_000})
TEN_MILLION = Dataset("clicks-10m", "clicks", {"events": 10_000_000})
GAP = "INTERVAL 30 MINUTE"
VISITS = f"OF page FROM records GROUP BY visitor, SESSIONS(seen_at, {GAP}) SEQUENCE BY seen_at"
_STEPS = "funnel, median_gaps, median_span"


def paths(n: int) -> str:
    return f"MINE SEQUENCES {VISITS} CONSECUTIVE HAVING n >= {n} AND size <= 5"


def against_lead(dataset: Dataset, n: int, *others: Contender) -> Job:
    """`n` is one session in a thousand."""
    lead = Contender(
        "LEAD and GROUP BY", Call("by_hand.paths", {"gap": GAP, "longest": 5, "n": n}), "by hand"
    )
    contenders = (product(paths(n)), lead, *others)
    return Job(f"{dataset.name} paths n>={n}", dataset, ("elements", "n"), contenders, time_limit=120)


def with_columns(kind: str, timing: str, columns: str) -> Job:
    mined = f"MINE {kind} {VISITS} {timing} HAVING length >= 2"
    top = mined + " RETURNING elements, n{} ORDER BY n DESC LIMIT 100"
    plain = yardstick(top.format(""), "minesql without the columns", same_answer=True)
    name = f"{MILLION.name} top 100 {kind.lower()} {timing or 'untimed'} with {columns}"
    return Job(name, MILLION, ("elements", "n"), (product(top.format(f", {columns}")), plain))


_LIMITED = Call("sessions.database", {"memory_limit": "1GB"})
JOURNEYS = [
    against_lead(MILLION, 125),
    against_lead(
        TEN_MILLION,
        1250,
        yardstick(paths(125), "minesql on a tenth", dataset=MILLION),
        yardstick(paths(1250), "minesql in 1 GB", same_answer=True, session=_LIMITED),
    ),
    with_columns("SEQUENCES", "CONSECUTIVE", _STEPS),
    *(
        with_columns("SEQUENTIAL RULES", timing, f"{_STEPS}, follow_rate, follow_lift")
        for timing in ("CONSECUTIVE", "MAX GAP INTERVAL 5 MINUTE", "")
    ),
]
