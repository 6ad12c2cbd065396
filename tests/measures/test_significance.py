"""P-values, q-values and intervals against SciPy, and measures at counts that no test could mine."""

import math
import random
from dataclasses import dataclass

import duckdb
import pytest
from oracle.measures import MEASURES, measure
from scipy import stats
from support import assert_same_rows, baskets, records, table

from minesql.engines.duckdb.engine import DuckDBEngine
from minesql.engines.workspace import Table, Workspace
from minesql.patterns.measures import RULE_MEASURES, TERMS
from minesql.patterns.significance import fisher_test
from minesql.patterns.writer import Writer
from minesql.planner.expressions import pattern_column

BILLION = 10**9
RULES = "MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1"


@dataclass
class Counts:
    """Patterns given by (n, n_antecedent, n_consequent, n_total) alone, with no baskets behind them."""

    connection: duckdb.DuckDBPyConnection
    work: Workspace

    def load(self, counts):
        rows = [(key, *row) for key, row in enumerate(counts)]
        columns = dict.fromkeys(["pattern", "n", "n_antecedent", "n_consequent", "n_total"], int)
        self.connection.from_arrow(table(rows, **columns)).create("counts")
        return Table("counts", len(rows))

    def column(self, value, relation):
        return [
            v for (v,) in self.connection.sql(f"SELECT {value} FROM {relation} ORDER BY pattern").fetchall()
        ]


@pytest.fixture
def given():
    with duckdb.connect() as connection, Workspace(DuckDBEngine(connection, owned=False)) as work:
        yield Counts(connection, work)


def p_values(given, counts, is_lower=False):
    return given.column("p_value", fisher_test(is_lower=is_lower).lookup(given, None, given.load(counts), []))


def random_counts(seed, totals):
    """Tables from far below independence to far above it."""
    chance = random.Random(seed)
    for _ in range(400):
        total = chance.choice(totals)
        x, y = (round(total ** chance.uniform(0.3, 1)) for _ in "xy")
        spread = math.sqrt(x * y * (total - x) * (total - y) / total**3)
        n = round(x * y / total + chance.uniform(-1, 1) * chance.choice([2, 10, 35]) * (spread + 1))
        yield min(max(n, x + y - total, 0), x, y), x, y, total


@pytest.mark.parametrize("is_lower", [False, True], ids=["upper", "lower"])
def test_fishers_test_matches_scipy_far_into_the_tail(given, is_lower):
    counts = list(random_counts(1, [5, 40, 1_000, 50_000]))
    expected = [
        stats.hypergeom.cdf(n, t, x, y) if is_lower else stats.hypergeom.sf(n - 1, t, x, y)
        for n, x, y, t in counts
    ]
    assert min(p for p in expected if p) < 1e-150
    assert p_values(given, counts, is_lower) == pytest.approx(expected, rel=1e-9, abs=1e-300)


def test_fishers_test_at_a_billion_baskets(given):
    counts = list(random_counts(2, [BILLION]))
    expected = [stats.hypergeom.sf(n - 1, t, x, y) for n, x, y, t in counts[:60]]
    # It is SciPy that has only six digits here.
    assert p_values(given, counts)[:60] == pytest.approx(expected, rel=1e-5, abs=1e-300)


def test_fishers_test_keeps_nine_digits_at_a_billion_baskets(given):
    counts = [(n, x, y, BILLION) for n, x, y in [(3, 900, 2_000), (140, 400, BILLION // 4), (9, 500, 10**7)]]
    exact = [float(measure("p_value", n, y, x, t)) for n, x, y, t in counts]
    assert p_values(given, counts) == pytest.approx(exact, rel=1e-9, abs=0)


def test_a_p_value_meets_its_threshold_exactly(given):
    assert p_values(given, [(3, 3, 3, 6), (1, 1, 1, 100)]) == [0.05, 0.01]


@pytest.mark.parametrize("name", [name for name in MEASURES if name != "p_value"])
def test_no_measure_overflows_or_fails_on_an_empty_margin(given, name):
    large = [(3 * 10**8, 4 * 10**8, 5 * 10**8), (10**8, 9 * 10**8, 2 * 10**8), (2_000, 5_000, 10**6)]
    empty = [(0, 0, 5, 9), (0, 5, 0, 9), (0, 0, 0, 9), (9, 9, 9, 9), (4, 9, 4, 9), (4, 4, 9, 9), (0, 4, 5, 9)]
    counts = [(*row, total) for row in large for total in (BILLION, 1_000 * BILLION)] + empty
    value = Writer(given.work, TERMS | RULE_MEASURES)(pattern_column(name))
    found = given.column(value, f"{given.load(counts)} AS patterns")
    assert_same_rows([found], [[measure(name, *row) for row in counts]])


def test_q_values_match_scipy_in_each_partition(db):
    chance = random.Random(3)
    rows = [(key % 2, key, item) for key in range(400) for item in chance.sample("abcdef", 2 + key % 3)]
    db.register("sales", table(rows, store=int, basket=int, item=str))
    statement = RULES.replace("GROUP BY", "PARTITION BY store GROUP BY")
    found = records(db.sql(f"{statement} RETURNING store, p_value, q_value"))
    for store in (0, 1):
        own = [row for row in found if row["store"] == store]
        expected = stats.false_discovery_control([row["p_value"] for row in own])
        assert [row["q_value"] for row in own] == pytest.approx(list(expected), rel=1e-12)


def test_the_interval_for_confidence_is_wilsons(warehouse):
    warehouse.load("sales", baskets("ab*7 a*5 b*2 cd*3 d e*9"))
    rows = warehouse.sql(f"{RULES} RETURNING n, n_antecedent, confidence_low, confidence_high").fetchall()
    assert len(rows) == 4
    for n, trials, *ends in rows:
        assert ends == pytest.approx(stats.binomtest(n, trials).proportion_ci(method="wilson"), rel=1e-9)


@pytest.mark.parametrize("cells", [(0.05, 0.05, 0.15, 0.75), (0.04, 0.005, 0.005, 0.95)])
def test_the_interval_for_lift_covers_95_percent(given, cells):
    a, b, c, _ = cells
    samples = stats.multinomial.rvs(3_000, cells, size=4_000, random_state=4).tolist()
    counts = given.load([(n, n + x, n + y, 3_000) for n, x, y, _ in samples])
    write = Writer(given.work, TERMS | RULE_MEASURES)
    low, high = (write(pattern_column(f"lift_{end}")) for end in ("low", "high"))
    covered = given.column(f"{a / (a + b) / (a + c)} BETWEEN {low} AND {high}", f"{counts} AS patterns")
    assert sum(covered) / len(covered) == pytest.approx(0.95, abs=0.015)
