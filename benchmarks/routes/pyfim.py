"""Borgelt's C miners."""

from functools import partial
from typing import Any

import fim
import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from benchmarks.questions import Itemsets, Rules
from benchmarks.routes.coding import Found, Lists, code_baskets, count_baskets, with_measures
from benchmarks.routes.filtering import mine_and_filter
from benchmarks.stopwatch import mining

TARGETS = {"": "s", "CLOSED": "c", "MAXIMAL": "m"}


def mine(algorithm: str, baskets: list[list[Any]], n: int, **options: object) -> list[Any]:
    baskets.append([])  # PyFIM omits an item that is in every basket
    with mining():
        return getattr(fim, algorithm)(baskets, supp=-n, **options)  # type: ignore[no-any-return]


def mine_codes(algorithm: str, n: int, baskets: Lists, items: pa.Table) -> Found:
    found = mine(algorithm, baskets.to_python(range(len(items))), n)
    counts = np.array([count for _, count in found])
    return Found(Lists.from_python([itemset for itemset, _ in found]), counts, items)


def mine_rules(
    algorithm: str, baskets: list[list[Any]], n: int, confidence: float, **options: object
) -> pd.DataFrame:
    # Mode "o" takes a rule's support from both sides; zmin rules out an empty antecedent.
    found = mine(
        algorithm, baskets, n, target="r", conf=100 * confidence, zmin=2, report="abh", mode="o", **options
    )
    rules = pd.DataFrame(found, columns=["consequent", "antecedent", "n", "n_antecedent", "n_consequent"])
    return rules.assign(consequent=pd.Series(list(zip(rules["consequent"].tolist()))))


def itemsets(db: DuckDBPyConnection, question: Itemsets, algorithm: str) -> pd.DataFrame:
    if question.condition or question.top:
        return mine_and_filter(db, question, partial(mine_codes, algorithm, question.n))
    baskets, items = code_baskets(db, question.item, question.n)
    # PyFIM hands back the objects that it was given, so giving it the values saves decoding.
    found = mine(
        algorithm, baskets.to_python(items["value"].to_pylist()), question.n, target=TARGETS[question.kind]
    )
    return pd.DataFrame(found, columns=["items", "n"])


def rules(db: DuckDBPyConnection, question: Rules, algorithm: str) -> pd.DataFrame:
    baskets, items = code_baskets(db, question.item, question.n)
    sides = {"appear": {None: "in", question.consequent: "out"}} if question.consequent else {}
    values = baskets.to_python(items["value"].to_pylist())
    return with_measures(
        mine_rules(algorithm, values, question.n, question.confidence, **sides), count_baskets(db)
    )
