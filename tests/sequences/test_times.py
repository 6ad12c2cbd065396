"""Times of every type, and durations that do and don't suit them."""

from datetime import timedelta

import pytest

import minesql


def follows(db, first, second, clauses, **params):
    """Whether q at the time `second` follows p at `first`."""
    result = db.sql(
        f"MINE SEQUENCES OF item FROM (VALUES ('p', {first}), ('q', {second})) AS visits(item, moment) "
        f"GROUP BY 'ann' AS visitor SEQUENCE BY moment {clauses} HAVING n >= 1 RETURNING elements",
        params=params,
    )
    return ([["p"], ["q"]],) in result.fetchall()


@pytest.mark.parametrize(
    ("first", "second", "gap", "less"),
    [
        ("-3", "4", "7", "6.9"),
        ("(-100)::TINYINT", "100::TINYINT", "200", "199"),
        ("4611686018427387001", "4611686018427387003", "2", "1"),
        ("18446744073709551000::UBIGINT", "18446744073709551002::UBIGINT", "2", "1"),
        ("0.1", "0.4", "0.3", "0.299"),
        ("0.1::DOUBLE", "0.4::DOUBLE", "0.3", "0.299"),
        ("0.1::FLOAT", "0.8::FLOAT", "0.7", "0.699"),
        ("1700000000.1::DOUBLE", "1700000000.4::DOUBLE", "3e-1", "0.299"),
        ("1e-7", "3e-7", "2e-7", "1e-7"),
        ("DATE '2024-02-28'", "DATE '2024-03-06'", "INTERVAL 1 WEEK", "INTERVAL 167 HOUR"),
        ("DATE '1600-01-01'", "DATE '1600-01-03'", "'2 days'", "INTERVAL '1 day'"),
        ("TIME '09:00'", "TIME '09:30'", "INTERVAL 30 MINUTE", "INTERVAL 1799 SECOND"),
        (
            "TIMESTAMP '1969-12-31 23:59:59'",
            "TIMESTAMP '1970-01-01 00:00:01'",
            "2 * INTERVAL 1 SECOND",
            "'1 s'",
        ),
        ("TIMESTAMP_S '2026-01-01'", "TIMESTAMP_S '2026-01-02'", "INTERVAL 1 DAY", "INTERVAL 23 HOUR"),
        (
            "TIMESTAMP_NS '2026-01-01 00:00:00.000000900'",
            "TIMESTAMP_NS '2026-01-01 00:00:00.000002900'",
            "INTERVAL 2 MICROSECOND",
            "INTERVAL 1 MICROSECOND",
        ),
    ],
)
def test_a_gap_is_measured_exactly(db, first, second, gap, less):
    for clause in ("MAX GAP", "MAX SPAN"):
        assert follows(db, first, second, f"{clause} {gap}")
        assert not follows(db, first, second, f"{clause} {less}")
    assert not follows(db, first, second, f"MIN GAP {gap}")
    assert follows(db, first, second, f"MIN GAP {less}")


@pytest.mark.parametrize("zone", ["UTC", "Europe/Paris", "Pacific/Apia"])
def test_a_day_is_24_hours_in_every_zone(db, zone):
    """In Paris these are noon on two days in a row, across the night when clocks go back."""
    db.sql(f"SET TimeZone = '{zone}'")
    moments = "TIMESTAMPTZ '2026-10-24 10:00:00+00'", "TIMESTAMPTZ '2026-10-25 11:00:00+00'"
    assert not follows(db, *moments, "MAX GAP INTERVAL 1 DAY")
    assert follows(db, *moments, "MAX GAP INTERVAL 25 HOUR")


def test_durations_may_be_parameters(db):
    dates = "DATE '2026-01-01'", "DATE '2026-01-03'"
    assert follows(db, *dates, "MAX GAP $gap", gap=timedelta(days=2))
    assert not follows(db, *dates, "MAX GAP $gap", gap=timedelta(days=1))
    assert follows(db, "0.1", "0.4", "MAX GAP $gap", gap=0.3)
    assert follows(db, "1", "9", "MAX GAP $gap", gap=float("inf"))


def test_a_max_gap_of_zero_allows_no_second_element(db):
    assert not follows(db, "1", "2", "MAX GAP 0")


def test_text_orders_events_with_a_notice(db):
    with pytest.warns(minesql.Notice, match="alphabetical"):
        assert follows(db, "'10'", "'9'", "")


@pytest.mark.parametrize(
    ("moment", "clause", "message"),
    [
        ("DATE '2026-01-01'", "MAX GAP 7", "give an INTERVAL"),
        ("DATE '2026-01-01'", "MAX GAP INTERVAL 1 MONTH", "vary in length"),
        ("DATE '2026-01-01'", "MAX SPAN INTERVAL 1 YEAR", "vary in length"),
        ("DATE '2026-01-01'", "MAX GAP 'soon'", "must be a constant"),
        ("DATE '2026-01-01'", "MAX GAP INTERVAL '-1 day'", "zero or more"),
        ("DATE 'infinity'", "MAX GAP INTERVAL 1 DAY", "no gap can be measured"),
        ("'nan'::DOUBLE", "MAX GAP 1", "no gap can be measured"),
        ("1", "MAX GAP INTERVAL 1 DAY", "give a number"),
        ("1", "MIN GAP -1", "zero or more"),
        ("1", "ELEMENT WIDTH NULL", "is NULL"),
        ("1", "MAX GAP moment", "must be a constant"),
        ("'monday'", "MAX GAP 1", "numbers, dates or timestamps"),
    ],
)
def test_a_duration_must_suit_the_times(db, moment, clause, message):
    with pytest.raises(minesql.Error, match=message):
        follows(db, moment, moment, clause)
