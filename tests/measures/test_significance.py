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
from minesql.patterns import rule_family
from minesql.patterns.measures import RULE_MEASURES, TERMS
from minesql.patterns.significance import fisher_p_values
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


def p_values(given, counts, tail="upper"):
    return given.column("p_value", given.work.table(fisher_p_values(given.work, given.load(counts), tail)))


def random_counts(seed, totals):
    """Tables from far below independence to far above it."""
    chance = random.Random(seed)
    for _ in range(400):
        total = chance.choice(totals)
        x, y = (round(total ** chance.uniform(0.3, 1)) for _ in "xy")
        spread = math.sqrt(x * y * (total - x) * (total - y) / total**3)
        n = round(x * y / total + chance.uniform(-1, 1) * chance.choice([2, 10, 35]) * (spread + 1))
        yield min(max(n, x + y - total, 0), x, y), x, y, total


@pytest.mark.parametrize("tail", ["upper", "lower", "both"])
def test_fishers_test_matches_scipy_far_into_the_tail(given, tail):
    counts = list(random_counts(1, [5, 40, 1_000, 50_000]))
    tails = [(stats.hypergeom.cdf(n, t, x, y), stats.hypergeom.sf(n - 1, t, x, y)) for n, x, y, t in counts]
    expected = [{"lower": low, "upper": up, "both": min(1, 2 * low, 2 * up)}[tail] for low, up in tails]
    assert min(p for p in expected if p) < 1e-150
    assert p_values(given, counts, tail) == pytest.approx(expected, rel=1e-9, abs=1e-300)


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
    """Of the 6 * 5 rules, those with the item f never reach the threshold, and count with a p-value of 1."""
    chance = random.Random(3)
    rows = [(key % 2, key, item) for key in range(400) for item in chance.sample("abcde", 2 + key % 3)]
    db.register("sales", table([*rows, (0, 400, "f"), (1, 401, "f")], store=int, basket=int, item=str))
    statement = RULES.replace("GROUP BY", "PARTITION BY store GROUP BY")
    found = records(db.sql(f"{statement} AND size = 2 RETURNING store, p_value, q_value"))
    for store in (0, 1):
        own = [row for row in found if row["store"] == store]
        expected = stats.false_discovery_control([row["p_value"] for row in own] + [1] * 10)
        assert [row["q_value"] for row in own] == pytest.approx(list(expected[:20]), rel=1e-12)


@pytest.mark.parametrize(
    ("clauses", "tests"),
    [
        ("GROUP BY basket HAVING n >= 5 AND size = 2", 4 * 3),
        ("GROUP BY basket HAVING n BETWEEN 5 AND 20 AND n * 2 >= 16 AND size = 2", 4 * 3),
        ("GROUP BY basket HAVING n >= 5", 4 * 3 + 2),
        ("GROUP BY basket MAX CONSEQUENT 2 HAVING n >= 5", 4 * 3 + 2 + 2),
        ("GROUP BY basket HAVING n >= 5 AND 'a' IN items AND size = 2", 2 * 3),
        ("GROUP BY basket HAVING n >= 5 AND consequent = ['b']", 3),
    ],
)
@pytest.mark.parametrize("pushdown", ["true", "false"])
def test_the_family_is_every_rule_whose_sides_are_frequent(warehouse, clauses, tests, pushdown):
    warehouse.load("sales", baskets("ab*9 c*6 d*6 e*2"))
    returning = f"RETURNING p_value, q_value OPTIONS (pushdown = {pushdown})"
    rows = warehouse.sql(f"MINE RULES OF item FROM sales {clauses} {returning}").fetchall()
    assert rows[0][1] == pytest.approx(rows[0][0] * tests / len(rows))


def test_an_ancestor_makes_no_test_with_its_own_item(db):
    db.register("sales", baskets("ab*9 c*6"))
    db.register("groups", table([("a", "G"), ("c", "G")], child=str, parent=str))
    clauses = "OF item UNDER groups(child, parent) FROM sales GROUP BY basket HAVING n >= 5 AND size = 2"
    p_value, q_value = db.sql(f"MINE RULES {clauses} RETURNING p_value, q_value ORDER BY 1").fetchall()[0]
    assert q_value == pytest.approx(p_value * (4 * 3 - 4) / 2)


def test_a_family_too_large_to_list_is_bounded_from_above(db, monkeypatch):
    monkeypatch.setattr(rule_family, "_MOST_LISTED", 5)
    db.register("sales", baskets("ab*9 c*6 d*6"))
    rows = db.sql(f"{RULES} AND size = 2 AND 'a' IN items RETURNING p_value, q_value").fetchall()
    assert rows[0][1] == pytest.approx(rows[0][0] * 4 * 3 / 2)


def test_the_interval_for_confidence_is_wilsons(warehouse):
    warehouse.load("sales", baskets("ab*7 a*5 b*4 cd*4 d*9 c*30 e*9"))
    rows = warehouse.sql(f"{RULES} RETURNING n, n_antecedent, confidence_low, confidence_high").fetchall()
    assert len(rows) == 4
    for n, trials, *ends in rows:
        assert ends == pytest.approx(stats.binomtest(n, trials).proportion_ci(method="wilson"), rel=1e-9)


def ends(given, name, counts):
    write, loaded = Writer(given.work, TERMS | RULE_MEASURES), f"{given.load(counts)} AS patterns"
    low, high = (given.column(write(pattern_column(f"{name}_{end}")), loaded) for end in ("low", "high"))
    return list(zip(low, high, strict=True))


@pytest.mark.parametrize("trials", [2, 5, 12, 30, 400])
def test_the_interval_for_confidence_holds_at_every_rate(given, trials):
    """Just outside an end is where coverage is least. Wilson's own falls to 84% there."""
    intervals = ends(given, "confidence", [(n, trials, trials, 10**6) for n in range(trials + 1)])
    for rate in [low - 1e-9 for low, _ in intervals[1:]] + [high + 1e-9 for _, high in intervals[:-1]]:
        covering = [n for n, (low, high) in enumerate(intervals) if low <= rate <= high]
        assert stats.binom.pmf(covering, trials, rate).sum() > 0.91


@pytest.mark.parametrize(
    ("both", "only_x", "only_y", "most"),
    [
        (150, 150, 450, 0.965),
        (120, 15, 15, 0.965),
        (0.15, 30, 30, 1),
        (0.7, 8, 300, 1),
        (3, 1, 900, 1),
        (5, 2, 2, 1),
        (8, 0.8, 1_500, 1),
    ],
)
def test_the_interval_for_lift_covers_95_percent(given, both, only_x, only_y, most):
    """The parameters are the mean counts among 3,000 baskets."""
    cells = [count / 3_000 for count in (both, only_x, only_y, 3_000 - both - only_x - only_y)]
    samples = stats.multinomial.rvs(3_000, cells, size=4_000, random_state=4).tolist()
    intervals = ends(given, "lift", [(n, n + x, n + y, 3_000) for n, x, y, _ in samples if n + min(x, y)])
    lift = both * 3_000 / (both + only_x) / (both + only_y)
    assert 0.935 <= sum(low <= lift <= high for low, high in intervals) / len(intervals) <= most
