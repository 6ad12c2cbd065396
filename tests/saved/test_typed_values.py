"""Saved patterns meet data by value: in another type or time zone, and without their comment."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest
from support import table

import minesql

MOMENTS = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * step) for step in (0, 0, 1, 2, 3, 3)]


def counts(warehouse, statement):
    return sorted(warehouse.sql(f"{statement} RETURNING pattern_id, items, n").fetchall())


def set_zone(warehouse, zone):
    warehouse.sql(f"SET TIME ZONE '{zone}'")


@pytest.fixture
def zoned(warehouse):
    rows = [(moment, "ab"[at % 2], at) for at, moment in enumerate(MOMENTS)]
    warehouse.load("visits", table(rows, seen=pa.timestamp("us", "UTC"), page=str, age=int))
    set_zone(warehouse, "UTC")
    yield warehouse
    set_zone(warehouse, "UTC")


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (int, [1, 2, 3, 4]),
        (pa.int16(), [1, 2, 3, 4]),
        (pa.decimal128(4, 0), [Decimal(value) for value in (1, 2, 3, 4)]),
        (pa.decimal128(9, 3), [Decimal(value) for value in ("1", "2.499", "2.5", "4")]),
    ],
)
def test_a_cut_between_integers(warehouse, kind, values):
    warehouse.load("parcels", table([(1.5,), (2.25,), (2.5,), (3.5,)], kg=float))
    warehouse.save("saved", "MINE ITEMSETS OF BINS(kg, 2) FROM parcels HAVING n >= 1")
    warehouse.load("parcels", table([(value,) for value in values], kg=kind))
    result = warehouse.sql("EVALUATE saved OF BINS(kg, 2) FROM parcels RETURNING items, n")
    assert result.fetchall() == [(["kg=(-inf,2.5)"], 2), (["kg=[2.5,inf)"], 2)]
    assert result.notices == []


def test_a_cut_at_noon_between_dates(warehouse):
    moments = [(datetime(2026, 1, 2, hour),) for hour in (9, 12)]
    warehouse.load("visits", table(moments, seen=pa.timestamp("us")))
    warehouse.save("saved", "MINE ITEMSETS OF BINS(seen, 2) FROM visits HAVING n >= 1")
    warehouse.load("visits", table([(date(2026, 1, day),) for day in (1, 2, 3)], seen=pa.date32()))
    result = warehouse.sql("EVALUATE saved OF BINS(seen, 2) FROM visits RETURNING items, n")
    assert result.fetchall() == [
        (["seen=(-inf,2026-01-02 12:00:00)"], 2),
        (["seen=[2026-01-02 12:00:00,inf)"], 1),
    ]


@pytest.mark.parametrize(
    "clauses",
    [
        "BINS(seen, 2) FROM visits",
        "BINS(seen, ['2026-01-01 01:00:00+00:00']) FROM visits",
        "RANGES(seen, 3), page FROM visits",
        "seen, page FROM visits",
        "LUMP(seen, 0.3) FROM visits",
        "ROLLUP(page, seen) FROM visits",
        "BINS(age, 2) FROM visits PARTITION BY seen",
    ],
)
def test_another_time_zone(zoned, clauses):
    mining = f"MINE ITEMSETS OF {clauses} HAVING n >= 1"
    zoned.save("saved", mining)
    mined = counts(zoned, mining)
    set_zone(zoned, "Europe/Berlin")
    assert counts(zoned, f"EVALUATE saved OF {clauses}") == mined


@pytest.mark.parametrize(
    "clauses",
    [
        "x, age FROM people",
        "LUMP(x, 0.3) FROM people",
        "ROLLUP(x, age) AS place FROM people",
        "x UNDER edges(child, parent), age FROM people",
        "BINS(age, 2) FROM people PARTITION BY x",
    ],
)
@pytest.mark.parametrize(("before", "after"), [(int, float), (float, int), (int, pa.decimal128(5, 2))])
def test_another_type_of_number(warehouse, clauses, before, after):
    def load(kind):
        number = kind if kind in (int, float) else Decimal
        rows = [(number(x), age) for x, age in [(1, 20), (1, 30), (2, 20), (2, 40), (3, 20)]]
        warehouse.load("people", table(rows, x=kind, age=int))

    warehouse.load("edges", table([(1, 9)], child=int, parent=int))
    load(before)
    mining = f"MINE ITEMSETS OF {clauses} HAVING n >= 1"
    warehouse.save("saved", mining)
    mined = counts(warehouse, mining)
    load(after)
    assert counts(warehouse, f"EVALUATE saved OF {clauses}") == mined


def test_a_fraction_is_no_integer(warehouse):
    warehouse.load("people", table([(1.5, "a"), (2.0, "a")], x=float, y=str))
    warehouse.save("saved", "MINE ITEMSETS OF x, y FROM people HAVING n >= 1 AND size = 2")
    warehouse.load("people", table([(1, "a"), (2, "a")], x=int, y=str))
    result = warehouse.sql("EVALUATE saved OF x, y FROM people RETURNING items, n")
    assert result.fetchall() == [(["x=2.0", "y=a"], 1), (["x=1.5", "y=a"], 0)]


@pytest.mark.parametrize("items", ["item", "item, 1 AS one", "LUMP(item, 0.1)", "ROLLUP(item)"])
def test_a_collation_keeps_the_saved_spelling(db, items):
    def load(first, second):
        db.sql("CREATE OR REPLACE TABLE sales (basket INT, item VARCHAR COLLATE NOCASE)")
        db.sql(f"INSERT INTO sales VALUES (1, '{first}'), (1, '{second}'), (2, '{first}')")

    clauses = f"OF {items} FROM sales GROUP BY basket"
    load("Milk", "bread")
    db.sql(f"CREATE TABLE saved AS MINE ITEMSETS {clauses} HAVING n >= 1")
    mined = counts(db, f"MINE ITEMSETS {clauses} HAVING n >= 1")
    load("milk", "BREAD")
    assert counts(db, f"EVALUATE saved {clauses}") == mined


def test_two_saved_spellings_of_one_item(db):
    db.sql(
        "CREATE TABLE sales (basket INT, item VARCHAR COLLATE NOCASE); INSERT INTO sales VALUES (1, 'MILK')"
    )
    given = "WITH given (items) AS (VALUES (['Milk']), (['milk']))"
    result = db.sql(f"{given} EVALUATE given OF item FROM sales GROUP BY basket RETURNING items, n")
    assert result.fetchall() == [(["Milk"], 1), (["milk"], 1)]


@pytest.fixture
def people(warehouse):
    rows = [(at % 2, 20 + at * 7 % 41, 0.5 * (at * 5 % 13), "xyz"[at % 3]) for at in range(60)]
    warehouse.load("people", table(rows, shop=int, age=int, kg=float, area=str))
    return warehouse


@pytest.mark.parametrize("partition", ["", "PARTITION BY shop"])
@pytest.mark.parametrize("limit", [1, 20])
def test_a_subset_of_binned_rules(people, limit, partition):
    clauses = f"OF BINS(age, 4), RANGES(kg, 3), area FROM people {partition}"
    people.save("saved", f"MINE RULES {clauses} HAVING n >= 3")
    top = f"SELECT * FROM saved ORDER BY lift DESC, n, antecedent, consequent LIMIT {limit}"
    evaluated = people.sql(f"WITH top AS ({top}) EVALUATE top {clauses}")
    assert sorted(evaluated) == sorted(people.sql(top))
    assert evaluated.notices == []


def test_bins_of_every_partition_counted_on_all_rows(people):
    people.save("saved", "MINE ITEMSETS OF BINS(age, 3) FROM people PARTITION BY shop HAVING n >= 1")
    found = people.sql(
        "WITH kept AS (SELECT items FROM saved) EVALUATE kept OF BINS(age, 3) FROM people RETURNING items, n"
    )
    ages = [age for (age,) in people.sql("SELECT age FROM people")]
    assert len(found) > 3
    for [label], n in found:
        lower, upper = map(float, label[len("age=[") : -1].split(","))
        assert n == sum(lower <= age < upper for age in ages)


def test_binned_rules_from_parquet(db, tmp_path):
    clauses = f"OF BINS(age, 3), area FROM '{Path(__file__).parents[2]}/examples/customers.csv'"
    mining = f"MINE RULES {clauses} TARGET BINS(income, 2) HAVING n >= 9"
    db.sql(f"COPY ({mining}) TO '{tmp_path}/rules.parquet'; CREATE TABLE saved AS {mining}")
    copy = f"WITH copied AS (FROM '{tmp_path}/rules.parquet')"
    assert list(db.sql(f"{copy} EVALUATE copied {clauses} TARGET BINS(income, 2)")) == list(db.sql(mining))
    offers = "RECOMMEND 1 USING {} " + f"{clauses} GROUP BY customer_id"
    assert list(db.sql(f"{copy} {offers.format('copied')}")) == list(db.sql(offers.format("saved"))) != []


def test_wider_ranges_need_the_comment(people):
    clauses = "OF RANGES(age, 4), area FROM people"
    mining = f"MINE RULES {clauses} HAVING n >= 5 RETURNING antecedent, consequent, expected_support"
    people.save("saved", mining)
    evaluation = f"{clauses} RETURNING antecedent, consequent, expected_support"
    assert list(people.sql(f"EVALUATE saved {evaluation}")) == list(people.sql(mining))
    with pytest.raises(minesql.Error, match="wider ranges"):
        people.sql(f"WITH copied AS (SELECT * FROM saved LIMIT 3) EVALUATE copied {evaluation}")


def test_bins_of_numbers_on_dates(warehouse):
    warehouse.load("people", table([(1,), (2,)], x=int))
    warehouse.save("saved", "MINE ITEMSETS OF BINS(x, 2) FROM people HAVING n >= 1")
    warehouse.load("people", table([(date(2026, 1, 1),)], x=pa.date32()))
    with pytest.raises(minesql.Error, match="cut x at 2, but here it is"):
        warehouse.sql("EVALUATE saved OF BINS(x, 2) FROM people")
