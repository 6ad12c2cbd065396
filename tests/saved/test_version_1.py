"""Tables that commit a5d9b72 saved give the answers that it gave. version_1/make.py made them."""

import json
from pathlib import Path

import duckdb
import pytest

import minesql
from minesql.language.statement import Kind

FOLDER = Path(__file__).parent / "version_1"
ANSWERS = [json.loads(line) for line in (FOLDER / "answers.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def released():
    with duckdb.connect() as connection, minesql.connect(connection) as db:
        connection.execute((FOLDER / "tables.sql").read_text())
        yield db


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["statement"].partition(" OF ")[0])
def test_the_same_answer(released, answer):
    rows = released.sql(answer["statement"], answer["params"]).fetchall()
    assert [list(row) for row in rows] == [
        [pytest.approx(cell) if isinstance(cell, float) else cell for cell in row] for row in answer["rows"]
    ]


def test_they_are_of_version_1_and_of_its_six_kinds(released):
    stored = released.sql("SELECT comment FROM duckdb_tables() WHERE comment IS NOT NULL")
    comments = [json.loads(comment) for (comment,) in stored]
    assert {comment["minesql"] for comment in comments} == {1}
    assert len({Kind(comment["kind"]) for comment in comments}) == 6
