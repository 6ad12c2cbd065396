"""NumPy scripts for the kinds of pattern that no packaged miner finds."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from scipy import stats
from scipy.sparse import csr_matrix

from benchmarks.routes.coding import code_baskets, count_baskets
from benchmarks.routes.matrix import incidence
from benchmarks.routes.wide import code_columns


def deviations(db: DuckDBPyConnection, categories: Sequence[str], target: str, n: int) -> pd.DataFrame:
    """Split the rows depth first. They are sorted by the target, so a median is a look-up."""
    rows = db.sql(f"SELECT {', '.join(categories)}, {target} FROM records ORDER BY {target}").df()
    values = rows.pop(target).to_numpy(float)
    codes, labels = code_columns(rows)
    columns = np.ascontiguousarray(codes.T + 1)

    def split(pattern: tuple[str, ...], members: np.ndarray, start: int) -> Iterator[tuple[object, ...]]:
        for position in range(start, len(columns)):
            cells = columns[position][members]
            for code in np.flatnonzero(np.bincount(cells)[1:] >= n):
                longer, inside = (*pattern, labels[code]), members[cells == code + 1]
                own, size = values[inside], len(inside)
                yield longer, size, own.sum(), own @ own, (own[(size - 1) // 2] + own[size // 2]) / 2
                yield from split(longer, inside, position + 1)

    found = pd.DataFrame(
        split((), np.arange(len(rows)), 0), columns=["antecedent", "n", "sum", "squares", "median"]
    )
    sums, squares = found.pop("sum"), found.pop("squares")
    found["n_rest"] = len(values) - found["n"]
    for side, total, square in [
        ("", sums, squares),
        ("_rest", values.sum() - sums, values @ values - squares),
    ]:
        size = found[f"n{side}"]
        found[f"mean{side}"] = total / size
        found[f"stddev{side}"] = np.sqrt((square - total**2 / size) / (size - 1))
    found["difference"] = found["mean"] - found["mean_rest"]
    error = np.sqrt(found["stddev"] ** 2 / found["n"] + found["stddev_rest"] ** 2 / found["n_rest"])
    found["z"] = found["difference"].abs() / error
    sides = [found[name + side].to_numpy() for side in ("", "_rest") for name in ("mean", "stddev", "n")]
    tests = [stats.ttest_ind_from_stats(*sides, equal_var=pooled).pvalue for pooled in (True, False)]
    found["p_value"] = np.maximum(*tests)
    return found.assign(q_value=stats.false_discovery_control(found["p_value"].to_numpy()))


def negative_patterns(db: DuckDBPyConnection, item: str, side_n: int, lift: float) -> pd.DataFrame:
    """Find the frequent sides on bitmaps, then count each side against all later ones."""
    baskets, items = code_baskets(db, item, side_n)
    names, n_total = items["value"].to_numpy(), count_baskets(db)
    by_name = np.argsort(names)
    matrix = incidence(baskets, len(items))
    matrix.resize(-(-len(baskets) // 64) * 64, len(items))
    bitmaps = np.packbits(matrix.T.tocsr()[by_name].toarray(), axis=1).view(np.uint64)

    def count(bits: np.ndarray) -> np.ndarray:
        return np.asarray(np.bitwise_count(bits).sum(axis=1, dtype=np.int64))

    def grow(
        prefix: tuple[str, ...], codes: np.ndarray, bits: np.ndarray
    ) -> Iterator[tuple[tuple[str, ...], np.ndarray]]:
        frequent = count(bits) >= side_n
        codes, bits = codes[frequent], bits[frequent]
        for i, code in enumerate(codes):
            yield (*prefix, names[code]), bits[i]
            yield from grow((*prefix, names[code]), codes[i + 1 :], bits[i + 1 :] & bits[i])

    sides, side_bits = zip(*grow((), by_name, bitmaps), strict=True)  # in sorted order
    bits = np.array(side_bits)
    counts = count(bits)
    rows = []
    for i, side in enumerate(sides):
        together = count(bits[i + 1 :] & bits[i])
        for j in np.flatnonzero(together * n_total <= lift * counts[i] * counts[i + 1 :]) + i + 1:
            if set(side).isdisjoint(sides[j]):
                rows.append((side, sides[j], together[j - i - 1], counts[i], counts[j]))
    found = pd.DataFrame(rows, columns=["antecedent", "consequent", "n", "n_antecedent", "n_consequent"])
    expected = found["n_antecedent"] * found["n_consequent"] / n_total
    kulczynski = (found["n"] / found["n_antecedent"] + found["n"] / found["n_consequent"]) / 2
    return found.assign(n_total=n_total, expected=expected, lift=found["n"] / expected, kulczynski=kulczynski)


def min_apriori(db: DuckDBPyConnection, support: float) -> pd.DataFrame:
    """Score each word's partners on the sparse rows that hold it, then go deeper on a small dense block."""
    lines = db.sql("SELECT basket, item, amount FROM records").df()
    codes, words = pd.factorize(lines["item"])
    shares = lines["amount"].to_numpy() / np.bincount(codes, lines["amount"])[codes]
    by_basket = csr_matrix((shares, (pd.factorize(lines["basket"])[0], codes)))
    by_word, names = by_basket.tocsc(), words.to_numpy()
    dense = by_basket.toarray()

    def grow(prefix: tuple[str, ...], codes: np.ndarray, least: np.ndarray) -> Iterator[tuple[object, ...]]:
        supports = least.sum(axis=0).round(12)
        frequent = supports >= support
        codes, least, supports = codes[frequent], least[:, frequent], supports[frequent]
        for i, code in enumerate(codes):
            yield (*prefix, names[code]), supports[i]
            if i + 1 < len(codes):
                yield from grow(
                    (*prefix, names[code]), codes[i + 1 :], np.minimum(least[:, i + 1 :], least[:, [i]])
                )

    found: list[tuple[object, ...]] = [((name,), 1.0) for name in names]
    for code, name in enumerate(names):
        span = slice(by_word.indptr[code], by_word.indptr[code + 1])
        baskets, own = by_word.indices[span], by_word.data[span]
        block = by_basket[baskets]
        least = np.minimum(block.data, np.repeat(own, np.diff(block.indptr)))
        partners = code + 1 + np.flatnonzero(np.bincount(block.indices, least)[code + 1 :] >= support - 1e-9)
        if len(partners):
            found += grow((name,), partners, np.minimum(dense[np.ix_(baskets, partners)], own[:, None]))
    return pd.DataFrame(found, columns=["items", "support"])
