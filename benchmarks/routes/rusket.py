"""rusket's Rust miners, called below their pandas wrappers: with exact counts, on Arrow's buffers."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection
from rusket import _rusket

from benchmarks.questions import Itemsets, Rules, Sequences
from benchmarks.routes.coding import (
    Found,
    Lists,
    arrow_frame,
    code_baskets,
    code_sequences,
    count_baskets,
    one_item_elements,
    with_measures,
)
from benchmarks.routes.filtering import mine_and_filter
from benchmarks.routes.matrix import incidence
from benchmarks.stopwatch import mining


def mine_codes(algorithm: str, n: int, baskets: Lists, items: pa.Table) -> Found:
    matrix = incidence(baskets, len(items))
    with mining():
        counts, offsets, codes = getattr(_rusket, f"{algorithm}_from_csr")(
            matrix.indptr, matrix.indices, len(items), n, None
        )
    return Found(Lists(offsets, codes), counts, items)


def itemsets(db: DuckDBPyConnection, question: Itemsets, algorithm: str) -> pd.DataFrame:
    return mine_and_filter(db, question, partial(mine_codes, algorithm, question.n))


def rules(db: DuckDBPyConnection, question: Rules, algorithm: str) -> pd.DataFrame:
    found = mine_codes(algorithm, question.n, *code_baskets(db, question.item, question.n))
    ordered = incidence(found.itemsets, len(found.items))  # its rule generator needs sorted sets
    sets = Lists(ordered.indptr, ordered.indices).to_python(range(len(found.items)))
    with mining():
        # Counts in place of supports keep the confidence threshold exact.
        antecedents, consequents, counts = _rusket.association_rules_inner(
            sets,
            found.n.astype(float).tolist(),
            1,
            "confidence",
            question.confidence,
            False,
            ["support", "antecedent support", "consequent support"],
        )
    heads = Lists.from_python(consequents)
    single = np.flatnonzero(np.diff(heads.offsets) == 1)
    n, n_antecedent, n_consequent = np.array(counts)[:, single].astype(np.int64)
    frame = arrow_frame(
        antecedent=Lists.from_python(antecedents).take(single).decode(found.items),
        consequent=heads.take(single).decode(found.items),
        n=n,
        n_antecedent=n_antecedent,
        n_consequent=n_consequent,
    )
    return with_measures(frame, count_baskets(db))


def sequences(db: DuckDBPyConnection, question: Sequences) -> pd.DataFrame:
    events, _, items = code_sequences(db, question.n)
    with mining():
        counts, patterns = _rusket.prefixspan_mine_py(
            events.offsets.astype(np.uintp), events.codes, question.n, None
        )
    return arrow_frame(elements=one_item_elements(Lists.from_python(patterns), items), n=counts)
