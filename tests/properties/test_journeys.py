"""Sessions, paths, funnels and next steps agree with brute force.

The logs have tied times, elements of several items, and rare and NULL items between steps.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from math import inf
from random import Random

import pyarrow as pa
import pytest
from hypothesis import strategies as st
from jobs import Job, check_jobs
from oracle.journeys import Journeys, Pace, sessions, timeline
from oracle.sequences import is_supersequence
from support import table

MAX_SIZE = 4
STEPS = ["funnel", "median_gaps", "median_span"]
FOLLOWS = ["occasions", "followed", "follow_rate", "follow_lift"]
NESTED = pa.list_(pa.list_(pa.string()))


@dataclass(frozen=True)
class Clock:
    type: pa.DataType
    origin: object
    unit: object  # of a tick

    def sql(self, ticks):
        if isinstance(self.unit, timedelta):
            return f"INTERVAL '{ticks * self.unit // timedelta(hours=1)}' HOUR"
        return str(ticks * self.unit)

    def time(self, ticks):
        time = self.origin + ticks * self.unit
        return float(time) if self.type == pa.float64() else time

    def duration(self, ticks):
        if isinstance(ticks, list):
            return [self.duration(each) for each in ticks]
        if ticks is None or isinstance(self.unit, timedelta):
            return ticks if ticks is None else float(ticks) * self.unit
        return ticks * Fraction(self.unit)


INTEGERS = Clock(pa.int64(), 0, 1)
CLOCKS = [
    INTEGERS,
    Clock(pa.decimal128(6, 1), 0, Decimal("0.1")),
    Clock(pa.float64(), 0, Decimal("0.1")),
    Clock(pa.date32(), date(2026, 2, 26), timedelta(days=1)),
    Clock(pa.timestamp("us"), datetime(1969, 12, 31, 21), timedelta(hours=1)),
    # Clocks in Europe change on the 29th.
    Clock(pa.timestamp("us", "Europe/Paris"), datetime(2026, 3, 27, tzinfo=UTC), timedelta(days=1)),
]


@dataclass(frozen=True)
class Log:
    rows: list  # visitor, tick, page, site
    clock: Clock
    session_gap: int | None
    pace: Pace
    is_partitioned: bool

    @property
    def tables(self):
        rows = [(visitor, self.clock.time(tick), *rest) for visitor, tick, *rest in self.rows]
        return {"clicks": table(rows, visitor=int, moment=self.clock.type, page=str, site=int)}

    @property
    def baskets(self):
        split = "" if self.session_gap is None else f", SESSIONS(moment, {self.clock.sql(self.session_gap)})"
        return f"OF page FROM clicks {'PARTITION BY site' * self.is_partitioned} GROUP BY visitor{split}"

    @property
    def source(self):
        pace = self.pace
        limits = {"MIN GAP": pace.min_gap or inf, "MAX GAP": pace.max_gap, "MAX SPAN": pace.max_span}
        timing = [f"{name} {self.clock.sql(ticks)}" for name, ticks in limits.items() if ticks != inf]
        return " ".join([self.baskets, "SEQUENCE BY moment", *["CONSECUTIVE"] * pace.consecutive, *timing])

    @property
    def keys(self):
        return ["site"] * self.is_partitioned

    def partitions(self):
        """Each partition's keys and journeys."""
        for key in sorted({row[3:] if self.is_partitioned else () for row in self.rows}):
            rows = [row for row in self.rows if key in ((), row[3:])]
            split = sessions(rows, inf if self.session_gap is None else self.session_gap)
            sequences = {name: timeline([row[1:3] for row in some]) for name, some in split.items()}
            yield key, Journeys(sequences, self.pace)

    def row(self, key, measures, columns):
        cells = (self.clock.duration(measures[c]) if "median" in c else measures[c] for c in columns)
        return (*key, *cells)


@st.composite
def logs(draw, consecutive=None, clocks=CLOCKS):
    random = Random(draw(st.integers(0, 2**32)))  # Hypothesis's own draws are too alike, and too plain
    tie_rate = random.choice([0, 0.2, 0.2, 0.7])
    rows = []
    for visitor in range(random.randint(3, 6)):
        tick = 0
        for _ in range(random.randint(1, 9)):
            tick += 0 if random.random() < tie_rate else random.choice([1, 1, 1, 2, 2, 3, 6])
            [page] = random.choices(["a", "b", "c", f"rare {len(rows)}", None], [6, 5, 3, 1, 1])
            rows.append((visitor, tick, page, random.choice([1, 1, 1, 2])))
    random.shuffle(rows)
    pace = Pace(
        random.random() < 0.5 if consecutive is None else consecutive,
        random.choice([0, 0, 0, 1]),
        random.choice([inf, inf, 2, 3, 5]),
        random.choice([inf, inf, 3, 6]),
    )
    return Log(rows, random.choice(clocks), random.choice([None, None, 2, 3, 5]), pace, random.random() < 0.3)


def check_in_any_order(job, warehouse):
    def plain(cell):
        if isinstance(cell, list | tuple):
            return [plain(each) for each in cell]
        return round(float(cell), 9) if isinstance(cell, Fraction | Decimal | float) else cell

    result = job.run(warehouse)
    assert list(result.columns) == job.columns
    assert sorted(plain(result.fetchall()), key=repr) == sorted(plain(job.rows), key=repr)


def frequent(journeys, least, max_size=MAX_SIZE):
    return [
        journeys.measures(each)
        for each in journeys.occurring(max_size)
        if len(journeys.holders(each)) >= least
    ]


def job(log, statement, columns, rows, **tables):
    return Job(log.tables | tables, statement, [*log.keys, *columns], rows)


def returning(log, columns):
    return f"RETURNING {', '.join([*log.keys, *columns])}"


CONDITIONS = {
    "size >= 1": lambda elements: True,
    "length <= 2": lambda elements: len(elements) <= 2,
    "'b' IN elements[1]": lambda elements: "b" in elements[0],
    "'b' IN elements[-1]": lambda elements: "b" in elements[-1],
    "'c' IN items": lambda elements: any("c" in element for element in elements),
    "'b' NOT IN items": lambda elements: all("b" not in element for element in elements),
    "SUM(ascii(item_label) - 96) <= 4": lambda elements: (
        sum(ord(i[0]) - 96 for e in elements for i in e) <= 4
    ),
}


@st.composite
def path_jobs(draw, consecutive, columns, strategies=("auto",)):
    log, least = draw(logs(consecutive)), draw(st.integers(1, 2))
    condition, strategy = draw(st.sampled_from(list(CONDITIONS))), draw(st.sampled_from(strategies))
    is_rule, columns = "followed" in columns, ["elements", "n", "n_total", *columns]
    rows = [
        log.row(key, pattern, columns)
        for key, journeys in log.partitions()
        for pattern in frequent(journeys, least)
        if CONDITIONS[condition](pattern["elements"])
        and not (is_rule and (len(pattern["elements"]) < 2 or len(pattern["elements"][-1]) > 2))
    ]
    statement = (
        f"MINE {'SEQUENTIAL RULES' if is_rule else 'SEQUENCES'} {log.source} {'MAX CONSEQUENT 2' * is_rule} "
        f"HAVING n >= {least} AND size <= {MAX_SIZE} AND {condition} {returning(log, columns)} "
        f"OPTIONS (strategy = '{strategy}')"
    )
    return job(log, statement, columns, rows)


def test_consecutive_paths(warehouse):
    check_jobs(
        path_jobs(True, [], ("auto", "auto", "auto", "gsp", "postfilter")),
        warehouse,
        check_in_any_order,
        share=0.6,
    )


def test_funnels_and_medians(warehouse):
    check_jobs(path_jobs(None, STEPS), warehouse, check_in_any_order, share=0.25)


@pytest.mark.parametrize("consecutive", [True, False])
def test_follow_rates(warehouse, consecutive):
    check_jobs(path_jobs(consecutive, STEPS + FOLLOWS), warehouse, check_in_any_order, share=0.35)


@st.composite
def condensed_jobs(draw):
    log, condensation = draw(logs(True)), draw(st.sampled_from(["CLOSED", "MAXIMAL"]))
    columns, rows = ["elements", "n", "funnel"], []
    for key, journeys in log.partitions():
        patterns = frequent(journeys, 2, max_size=9)
        rows += [
            log.row(key, small, columns)
            for small in patterns
            if not any(
                big["size"] > small["size"]
                and is_supersequence(big, small)
                and (condensation == "MAXIMAL" or big["n"] == small["n"])
                for big in patterns
            )
        ]
    return job(
        log,
        f"MINE {condensation} SEQUENCES {log.source} HAVING n >= 2 {returning(log, columns)}",
        columns,
        rows,
    )


def test_closed_and_maximal_paths(warehouse):
    check_jobs(condensed_jobs(), warehouse, check_in_any_order, share=0.2)


@st.composite
def top_jobs(draw):
    log, count = draw(logs(True)), draw(st.integers(3, 12))
    rows = [
        (*key, pattern["n"], pattern["size"])
        for key, journeys in log.partitions()
        for pattern in sorted(frequent(journeys, 1, 9), key=lambda each: (-each["n"], each["size"]))[:count]
    ]
    statement = f"MINE SEQUENCES {log.source} {returning(log, ['n', 'size'])} ORDER BY n DESC LIMIT {count}"
    return job(log, statement, ["n", "size"], rows)


def test_the_top_paths(warehouse):
    check_jobs(top_jobs(), warehouse, check_in_any_order, share=0.2)


@st.composite
def session_jobs(draw):
    log = draw(logs().filter(lambda log: log.session_gap))
    rows = []
    for key, journeys in log.partitions():
        baskets = [set().union(*sequence.values()) for sequence in journeys.sequences.values()]
        for items in (items for size in (1, 2, 3) for items in combinations("abc", size)):
            if (n := sum(set(items) <= basket for basket in baskets)) >= 2:
                rows.append((*key, list(items), n, len(baskets)))
    columns = ["items", "n", "n_total"]
    return job(log, f"MINE ITEMSETS {log.baskets} HAVING n >= 2 {returning(log, columns)}", columns, rows)


def test_sessions_as_baskets(warehouse):
    check_jobs(session_jobs(), warehouse, check_in_any_order, share=0.25)


def typed_rules():
    """Rules as someone might type them, some with an item that occurs nowhere."""
    elements = st.sampled_from([["a"], ["a"], ["b"], ["b"], ["c"], ["a", "b"], ["gone"]])
    rules = st.tuples(st.lists(elements, min_size=1, max_size=3), st.lists(elements, min_size=1, max_size=1))
    return st.lists(rules, min_size=6, max_size=12, unique_by=repr)


def rule_table(rules):
    scored = [(*rule, -place) for place, rule in enumerate(rules)]
    return table(scored, antecedent=NESTED, consequent=NESTED, score=int)


@st.composite
def evaluation_jobs(draw):
    log, rules, columns = draw(logs()), draw(typed_rules()), ["elements", "n", *STEPS, *FOLLOWS]
    rows = [
        log.row(key, journeys.measures(antecedent + consequent), columns)
        for key, journeys in log.partitions()
        for antecedent, consequent in rules
    ]
    statement = f"EVALUATE typed {log.source} {returning(log, columns)}"
    return job(log, statement, columns, rows, typed=rule_table(rules))


@pytest.mark.filterwarnings("ignore:This data lacks")
def test_evaluating_typed_rules(warehouse):
    check_jobs(evaluation_jobs(), warehouse, check_in_any_order, share=0.25)


@st.composite
def next_step_jobs(draw):
    log, rules, count = draw(logs(clocks=[INTEGERS])), draw(typed_rules()), draw(st.integers(1, 3))
    keys = ["visitor"] if log.session_gap is None else ["visitor", "session_start"]
    rows = [
        (*key, *sequence[: len(keys)], *offer)
        for key, journeys in log.partitions()
        for sequence, *offer in journeys.next_steps(rules, count)
    ]
    columns = [*keys, "rank", "item", "antecedent"]
    statement = f"RECOMMEND {count} USING typed {log.source} {returning(log, columns)} ORDER BY score DESC"
    return job(log, statement, columns, rows, typed=rule_table(rules))


def test_next_steps(warehouse):
    check_jobs(next_step_jobs(), warehouse, check_in_any_order, share=0.35)
