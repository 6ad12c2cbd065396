"""Every pattern and count that SPMF 2.59 or arulesSequences 0.2-31 found. Time is the element's position."""

import gzip

import pytest

# For each file: the least n, then the max gap and the min gap where there is one.
JOBS = {
    "zaki": [(2,), (2, 1)],
    "BMS1": [(597,), (597, 3), (60,), (60, 1), (60, 3)],
    "FIFA": [(5113,), (3068,), (1023, 2)],
    "MSNBC": [(3179,), (636,), (636, 2)],
    "SIGN": [(292,), (73,), (146, 1), (73, 3), (73, 4, 1)],
    "cspade_test": [(2000,), (500,), (500, 2)],
    "online_retail_customers": [(130,), (130, 2), (65,), (65, 2)],
}


def answer_name(name, least_n, gaps):
    return f"{name}_min{least_n}" + "".join(map("_{}{}".format, ["maxgap", "mingap"], gaps))


def read_answers(path):
    """From lines such as `4 -1 2 6 -1 #SUP: 2`."""
    with gzip.open(path, "rt") as file:
        lines = [line.split("#SUP:") for line in file]
    return {pattern([part.split() for part in text.split("-1")[:-1]]): int(n) for text, n in lines}


def pattern(elements):
    return tuple(tuple(sorted(map(int, element))) for element in elements)


@pytest.mark.parametrize(
    ("name", "least_n", "gaps"),
    [
        pytest.param(name, least_n, gaps, id=answer_name(name, least_n, gaps))
        for name, jobs in JOBS.items()
        for least_n, *gaps in jobs
    ],
)
def test_every_pattern(db, shared_data, name, least_n, gaps):
    expected = read_answers(shared_data / "answers" / f"{answer_name(name, least_n, gaps)}.txt.gz")
    path = shared_data / "sequences" / f"{name}.txt.gz"
    timing = " ".join(reversed(list(map("{} {}".format, ["MAX GAP", "MIN GAP"], gaps))))
    rows = db.sql(
        f"MINE SEQUENCES OF item FROM read_sequences('{path}') GROUP BY sequence SEQUENCE BY position"
        f" {timing} HAVING n >= {least_n} RETURNING elements, n"
    ).fetchall()
    found = {pattern(elements): n for elements, n in rows}
    assert len(rows) == len(found)
    assert sorted(found.items() ^ expected.items())[:10] == []


def test_every_answer_file_has_a_job(shared_data):
    listed = {answer_name(name, least_n, gaps) for name, jobs in JOBS.items() for least_n, *gaps in jobs}
    assert {path.name.removesuffix(".txt.gz") for path in shared_data.glob("answers/*.txt.gz")} == listed
