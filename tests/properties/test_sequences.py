"""Sequential patterns agree with brute force over random times, ties, gaps, spans, widths and conditions."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest
from clauses import (
    SEQUENCE_STRATEGIES,
    columns,
    comparisons,
    in_department,
    item_aggregates,
    item_conditions,
    item_thresholds,
    memberships,
    options,
    thresholds,
    trees,
)
from generators import sites, timing_clauses, timings
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.patterns import closed, maximal
from oracle.results import SEQUENCES, Selection, passing
from oracle.sequences import UNTIMED, is_supersequence, sequences

from minesql.search.sequences import levels, matchers

any_options = options(SEQUENCE_STRATEGIES)

# An Arrow type, the time of tick t, and the duration of d ticks. Clocks in Europe change on the 29th.
CLOCKS = {
    "decimal": (pa.decimal128(6, 1), lambda t: Decimal(t) / 10, lambda d: Decimal(d) / 10),
    "date": (pa.date32(), lambda t: date(2026, 2, 26) + timedelta(days=t), "INTERVAL '{}' DAY".format),
    "timestamp": (
        pa.timestamp("us"),
        lambda t: datetime(1969, 12, 31, 21) + timedelta(hours=t),
        "INTERVAL '{}' HOUR".format,
    ),
    "zoned": (
        pa.timestamp("us", "Europe/Paris"),
        lambda t: datetime(2026, 3, 27, tzinfo=UTC) + timedelta(days=t),
        "INTERVAL '{}' DAY".format,
    ),
}


@st.composite
def frequent_jobs(draw, strategy, timing=None):
    site = draw(sites(timing))
    selection = Selection(SEQUENCES, [draw(thresholds())])
    return mining_job(site.tables, site.source, selection, sequences(site.data), draw(options([strategy])))


@st.composite
def clock_jobs(draw, arrow_type, time, duration):
    site = draw(sites())
    visits = site.tables["visits"]
    moments = pa.array([time(tick) for tick in visits["moment"].to_pylist()], arrow_type)
    tables = {"visits": visits.drop_columns("moment").append_column("moment", moments)}
    source = replace(site, timing=UNTIMED).source + timing_clauses(site.timing, duration)
    return mining_job(tables, source, Selection(SEQUENCES, [draw(thresholds())]), sequences(site.data))


def sequence_conditions(catalog, patterns):
    return st.one_of(
        item_conditions(catalog, patterns),
        memberships(catalog.attributes, st.sampled_from([1, -1, 2, -2]).map(sql.element)),
        comparisons(columns("length", "size"), patterns),
    )


@st.composite
def condition_jobs(draw, shape, strategies, timing=None):
    site, threshold = draw(sites(timing)), draw(thresholds())
    patterns = passing(sequences(site.data), threshold)
    terms = draw(st.lists(shape(sequence_conditions(site.catalog, patterns)), min_size=1, max_size=2))
    selection = Selection(SEQUENCES, [threshold, *terms])
    return mining_job(site.tables, site.source, selection, patterns, draw(options(strategies)))


@st.composite
def item_threshold_jobs(draw):
    site = draw(sites())
    selection = Selection(SEQUENCES, [draw(item_thresholds(in_department))])
    return mining_job(site.tables, site.source, selection, sequences(site.data), draw(any_options))


@st.composite
def top_k_jobs(draw):
    site = draw(sites())
    patterns = sequences(site.data)
    having = draw(st.lists(sequence_conditions(site.catalog, patterns), max_size=1))
    order_by = [(draw(columns("n", "support")), "DESC")]
    selection = Selection(SEQUENCES, having, order_by=order_by, limit=draw(st.integers(1, 15)))
    return mining_job(site.tables, site.source, selection, patterns, draw(any_options))


@st.composite
def condensed_jobs(draw, condense, timing):
    site, threshold = draw(sites(timing)), draw(thresholds())
    patterns = condense(passing(sequences(site.data), threshold), is_supersequence)
    terms = draw(st.lists(sequence_conditions(site.catalog, patterns), max_size=1))
    selection, word = Selection(SEQUENCES, [threshold, *terms]), condense.__name__.upper()
    return mining_job(site.tables, site.source, selection, patterns, draw(any_options), word)


@st.composite
def returning_jobs(draw):
    site = draw(sites())
    selection = Selection(SEQUENCES, [draw(thresholds())], [sql.column("baskets"), draw(item_aggregates())])
    return mining_job(site.tables, site.source, selection, sequences(site.data), draw(any_options))


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
def test_without_timing(warehouse, strategy):
    check_jobs(frequent_jobs(strategy, UNTIMED), warehouse)


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
def test_with_timing(warehouse, strategy):
    check_jobs(frequent_jobs(strategy), warehouse)


@pytest.mark.parametrize("repeats", [0, 99], ids=["conditional", "links"])
def test_matchers_for_large_data(warehouse, monkeypatch, repeats):
    for limit in ("_PATHS_PER_COPY", "_SHORT_SEQUENCE", "_FEW_PAIRS"):
        monkeypatch.setattr(matchers, limit, 0)
    monkeypatch.setattr(matchers, "_FEW_REPEATS", repeats)
    check_jobs(condition_jobs(lambda leaves: leaves, ["auto"], UNTIMED), warehouse)


@pytest.mark.parametrize("clock", CLOCKS)
def test_every_type_of_time(warehouse, clock):
    check_jobs(clock_jobs(*CLOCKS[clock]), warehouse)


@pytest.mark.parametrize("strategy", SEQUENCE_STRATEGIES)
def test_conditions(warehouse, strategy):
    check_jobs(condition_jobs(lambda leaves: leaves, [strategy]), warehouse)


def test_condition_trees(warehouse):
    check_jobs(condition_jobs(trees, SEQUENCE_STRATEGIES), warehouse)


def test_a_threshold_for_each_group_of_items(warehouse):
    check_jobs(item_threshold_jobs(), warehouse)


def test_top_k(warehouse):
    check_jobs(top_k_jobs(), warehouse)


@pytest.mark.parametrize("timing", [UNTIMED, None], ids=["untimed", "timed"])
@pytest.mark.parametrize("condense", [closed, maximal])
def test_closed_and_maximal(warehouse, condense, timing):
    check_jobs(condensed_jobs(condense, timing), warehouse)


@pytest.mark.parametrize("condense", [closed, maximal])
def test_closed_and_maximal_without_listing_all(warehouse, monkeypatch, condense):
    monkeypatch.setattr(levels, "_is_redundant", lambda *_: True)
    check_jobs(
        timings().flatmap(lambda drawn: condensed_jobs(condense, replace(drawn, max_gap=UNTIMED.max_gap))),
        warehouse,
    )


def test_baskets_and_aggregates_in_returning(warehouse):
    check_jobs(returning_jobs(), warehouse)
