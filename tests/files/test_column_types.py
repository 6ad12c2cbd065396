from datetime import UTC, date, datetime, time

import pytest

import minesql


@pytest.fixture
def read(db, save):
    def column(values, options="", delim="\t"):
        save(f"id{delim}value\n" + "".join(f"1{delim}{value}\n" for value in values))
        return db.sql(f"SELECT value FROM read_table('data.csv'{options})")

    return column


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["1", "-20"], [1, -20]),
        (["1", "2.5", "1e3"], [1.0, 2.5, 1000.0]),
        (["1,234.5", "2"], [1234.5, 2.0]),
        (["1.234,5", "2,25"], [1234.5, 2.25]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["3", "NA", ""], [3, None, None]),
        (["2.5", "NaN"], [2.5, None]),
        (["TRUE", "false"], [True, False]),
        (["2026-01-02", "2026/1/3"], [date(2026, 1, 2), date(2026, 1, 3)]),
        (["2026-01-02T03:04", "2026-01-03"], [datetime(2026, 1, 2, 3, 4), datetime(2026, 1, 3)]),
        (["2026-01-02T03:04:00+01:00"], [datetime(2026, 1, 2, 2, 4, tzinfo=UTC)]),
        (["01/02/2026", "13/02/2026"], [date(2026, 2, 1), date(2026, 2, 13)]),
        (["1/2/2026 1:30 PM", "2/13/2026 8:00"], [datetime(2026, 1, 2, 13, 30), datetime(2026, 2, 13, 8)]),
        (["01.02.2026"], [date(2026, 2, 1)]),
        (["01/01/2026", "02/02/2026"], [date(2026, 1, 1), date(2026, 2, 2)]),
        (["5 Jan 2026"], [date(2026, 1, 5)]),
        (["9:58:00 AM", "1:05 pm"], [time(9, 58), time(13, 5)]),
        (["2026-01-02 1:05 PM"], [datetime(2026, 1, 2, 13, 5)]),
        (["09:58:11", "7:05"], [time(9, 58, 11), time(7, 5)]),
    ],
)
def test_a_column_takes_the_type_that_all_its_values_fit(read, values, expected):
    found = [value for (value,) in read(values)]
    assert found == expected
    assert list(map(type, found)) == list(map(type, expected))


@pytest.mark.parametrize(
    "values",
    [["7", "007"], ["yes", "no"], ["NA", "EU"], ["1" * 20, "1" * 19 + "2"], ["1.2.3", "1.2.30"], ["1-2-30"]],
)
def test_codes_stay_text(read, values):
    assert [value for (value,) in read(values)] == values


def test_the_whole_file_decides(read):
    result = read(["7"] * 30_000 + ["007"])
    assert set(result.fetchall()) == {("7",), ("007",)}


@pytest.mark.parametrize(
    ("value", "delim", "option", "expected"),
    [
        ("01/02/2026", ",", "dateformat = '%m/%d/%Y'", date(2026, 1, 2)),
        ("01/02/2026 08:00", ",", "dateformat = '%d/%m/%Y'", datetime(2026, 2, 1, 8)),
        ("1.234", ";", "decimal_separator = ','", 1234.0),
        ("1,234", "\t", "decimal_separator = ','", 1.234),
    ],
)
def test_a_value_with_two_readings_is_not_guessed(read, value, delim, option, expected):
    unsure = read([value], delim=delim)
    assert unsure.fetchall() == [(value,)]
    assert option in unsure.notices[0]
    assert read([value], f", {option}", delim).fetchall() == [(expected,)]


def test_a_bad_date_format_is_an_error(read):
    with pytest.raises(minesql.Error, match="%Q"):
        read(["01/02/2026"], ", dateformat = '%Q'")
