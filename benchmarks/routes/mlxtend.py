"""mlxtend's FP-growth, on a one-hot frame of the frequent items."""

import pandas as pd
from duckdb import DuckDBPyConnection
from mlxtend.frequent_patterns import association_rules, fpgrowth

from benchmarks.questions import Itemsets, Rules
from benchmarks.routes.coding import code_baskets, count_baskets, with_measures
from benchmarks.routes.matrix import incidence
from benchmarks.stopwatch import mining

ROUNDING = 1e-9  # mlxtend compares shares in floating point


def _mine(db: DuckDBPyConnection, item: str, n: int) -> tuple[pd.DataFrame, int]:
    baskets, items = code_baskets(db, item, n)
    one_hot = pd.DataFrame(incidence(baskets, len(items)).toarray(), columns=items["value"].to_pylist())
    with mining():
        return fpgrowth(one_hot, (n - 0.5) / len(baskets), use_colnames=True), len(baskets)


def _counts(shares: "pd.Series[float]", total: int) -> "pd.Series[int]":
    return (shares * total).round().astype(int)


def itemsets(db: DuckDBPyConnection, question: Itemsets) -> pd.DataFrame:
    found, total = _mine(db, question.item, question.n)
    return pd.DataFrame({"items": found["itemsets"].map(tuple), "n": _counts(found["support"], total)})


def rules(db: DuckDBPyConnection, question: Rules) -> pd.DataFrame:
    frequent, total = _mine(db, question.item, question.n)
    shares = {"n": "support", "n_antecedent": "antecedent support", "n_consequent": "consequent support"}
    with mining():
        found = association_rules(
            frequent,
            total,
            min_threshold=question.confidence - ROUNDING,
            return_metrics=list(shares.values()),
        )
    found = found[found["consequents"].map(len) == 1]
    sides = {side: found[f"{side}s"].map(tuple) for side in ("antecedent", "consequent")}
    counts = {name: _counts(found[share], total) for name, share in shares.items()}
    return with_measures(pd.DataFrame(sides | counts), count_baskets(db))
