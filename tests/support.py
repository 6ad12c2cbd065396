"""Small helpers that tests of every kind share."""

import os
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec

import duckdb
import pyarrow as pa
import pytest

REQUIRES_ALL = bool(os.environ.get("MINESQL_REQUIRE_ALL"))


def unavailable(reason):
    """Skip for want of a server, a browser or outside data. Where all are required, fail instead."""
    if REQUIRES_ALL:
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def optional(module):
    """A module that the `test` extra doesn't install."""
    if not find_spec(module.partition(".")[0]):
        unavailable(f"{module} isn't installed")
    return import_module(module)


def small_database():
    """DuckDB on one thread, as on a few rows a second one costs a fifth more. A test may SET threads."""
    return duckdb.connect(config={"threads": 1})


def table(rows, **types):
    """An Arrow table from tuples, with a keyword for each column: `table([(1, "a")], id=int, name=str)`."""
    arrow_types = {int: pa.int64(), float: pa.float64(), str: pa.string(), bool: pa.bool_()}
    arrow_types[list[str]] = pa.list_(pa.string())
    schema = pa.schema({name: arrow_types.get(kind, kind) for name, kind in types.items()})
    return pa.Table.from_pylist([dict(zip(types, row, strict=True)) for row in rows], schema)


def parse_baskets(shorthand):
    """Baskets by key, from 1: `ab*7 c` is seven baskets {a, b} and one basket {c}."""
    contents = []
    for word in shorthand.split():
        letters, _, copies = word.partition("*")
        contents += [set(letters)] * int(copies or 1)
    return dict(enumerate(contents, 1))


def parse_sequences(*shorthands):
    """Sequences by key, from 1, as sets of (time, item).

    `p@3` is event p at time 3. A word without a time takes its position: `pq r` is `p@1 q@1 r@2`.
    """
    sequences = {}
    for key, shorthand in enumerate(shorthands, 1):
        words = [word.partition("@") for word in shorthand.split()]
        sequences[key] = {
            (int(time or position), item)
            for position, (letters, _, time) in enumerate(words, 1)
            for item in letters
        }
    return sequences


def baskets(shorthand):
    """A table of (basket, item), from the shorthand of `parse_baskets`."""
    rows = [(key, item) for key, items in parse_baskets(shorthand).items() for item in sorted(items)]
    return table(rows, basket=int, item=str)


def events(*shorthands):
    """A table of (visitor, moment, item), from the shorthand of `parse_sequences`."""
    rows = [(key, *event) for key, found in parse_sequences(*shorthands).items() for event in sorted(found)]
    return table(rows, visitor=int, moment=int, item=str)


def records(result):
    """A result's rows as dicts by column name."""
    return [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]


def assert_same_rows(actual, expected):
    """The same rows in the same order: fractions and floats to nine digits, all else exactly."""
    actual = [tuple(float(cell) if isinstance(cell, Decimal) else cell for cell in row) for row in actual]
    assert actual == [tuple(map(_to_nine_digits, row)) for row in expected]


def _to_nine_digits(cell):
    return pytest.approx(float(cell), rel=1e-9, abs=1e-12) if isinstance(cell, Fraction | float) else cell


def step_rows(result, name):
    """The rows of each step of that name. There must be one, so that renaming it can't pass a test."""
    found = [step.rows for step in result.steps if name in (step.name, step.name.partition(" (")[0])]
    assert found, f"no step is called {name}"
    return found
