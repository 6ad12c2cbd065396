"""Statements that could stall. Each must finish in step with its answer, or be refused within seconds."""

from benchmarks.answer import REFUSED
from benchmarks.datasets import ADULT, ASSOCIATED_PRESS, JOURNEY, ONLINE_RETAIL, Dataset, spmf, table
from benchmarks.job import Job
from benchmarks.suites.build import product
from benchmarks.suites.itemsets import CHESS, MUSHROOM

BASKETS = "FROM records GROUP BY basket"
BY_COUNTRY = "FROM records PARTITION BY country GROUP BY basket"
EVENTS = "FROM records GROUP BY sequence SEQUENCE BY time"

INVOICES = table(
    "online_retail.parquet",
    "InvoiceNo AS basket, StockCode AS item, Country AS country, Quantity * UnitPrice AS spend",
)
LARGEST_INVOICES = ONLINE_RETAIL.derive(
    "largest",
    "FROM base.records WHERE basket IN"
    " (SELECT basket FROM base.records GROUP BY basket ORDER BY count(DISTINCT item) DESC, basket LIMIT 5)",
)


def generated(name: str, select: str) -> Dataset:
    return Dataset(name, "derived", {"select": select})


def equal_baskets(items: int) -> Dataset:
    return generated(f"equal-{items}", f"FROM range(3) AS a (basket), range({items}) AS b (item)")


def equal_sequences(name: str, length: int, item: str) -> Dataset:
    return generated(
        name, f"SELECT *, {item} AS item FROM range(3) AS a (sequence), range({length}) AS b (time)"
    )


NUMBERS = generated(
    "three-numbers",
    "SELECT hash(i, 1) % 1000 AS x, hash(i, 2) % 1000 AS y, hash(i, 3) % 1000 AS z FROM range(2000) AS t (i)",
)
WIDE = generated(
    "ten-thousand-items",
    "SELECT basket, hash(basket, line) % 10000 AS item FROM range(50000) AS a (basket), range(5) AS b (line)",
)


def cliff(name: str, dataset: Dataset, statement: str, patterns: int | None) -> Job:
    """The goal is 5 seconds and 1 GB. `patterns` is the size of the right answer, or REFUSED."""
    return Job(name, dataset, (), (product(statement),), patterns, time_limit=20, runs=1)


def chain(levels: int) -> Job:
    """Ten baskets, each with a node of its own near the bottom."""
    return cliff(
        f"a chain of {levels:,} levels",
        generated(f"chain-{levels}", f"SELECT i AS basket, {levels} - i AS item FROM range(10) AS t (i)"),
        f"WITH edges AS (SELECT i + 1 AS child, i AS parent FROM range(1, {levels}) AS t (i))"
        f" MINE ITEMSETS OF item UNDER edges(child, parent) {BASKETS} HAVING n >= 2",
        levels - 1,
    )


CLOSED = f"MINE CLOSED ITEMSETS OF item {BASKETS} HAVING n >= "
KNOWN = [
    cliff("closed, mushroom", MUSHROOM, f"{CLOSED}80", 52_952),
    cliff("closed, the five largest invoices", LARGEST_INVOICES, f"{CLOSED}2", 26),
    cliff("closed, 3 baskets of 500", equal_baskets(500), f"{CLOSED}2", 1),
    cliff("closed, 3 baskets of 1,500", equal_baskets(1500), f"{CLOSED}2", 1),
    cliff("top rules by country", INVOICES, f"MINE RULES OF item {BY_COUNTRY} LIMIT 3", 114),
    cliff(
        "top sets by country", INVOICES, f"MINE ITEMSETS OF item {BY_COUNTRY} HAVING size >= 2 LIMIT 3", 114
    ),
    cliff(
        "top leverage by country",
        INVOICES,
        f"MINE RULES OF item {BY_COUNTRY} ORDER BY leverage DESC LIMIT 3",
        114,
    ),
    cliff(
        "top sets, 3 baskets of 2,000",
        equal_baskets(2000),
        f"MINE ITEMSETS OF item {BASKETS} HAVING size >= 4 LIMIT 10",
        10,
    ),
    cliff(
        "sets, 3 baskets of 2,000",
        equal_baskets(2000),
        f"MINE ITEMSETS OF item {BASKETS} HAVING n >= 2",
        REFUSED,
    ),
    cliff(
        "triples, 3 baskets of 2,000",
        equal_baskets(2000),
        f"MINE ITEMSETS OF item {BASKETS} HAVING n >= 2 AND size <= 3",
        REFUSED,
    ),
    cliff(
        "pairs, 3 baskets of 20,000",
        equal_baskets(20_000),
        f"MINE ITEMSETS OF item {BASKETS} HAVING n >= 2 AND size <= 2",
        REFUSED,
    ),
    cliff(
        "three RANGES of 50",
        NUMBERS,
        "MINE ITEMSETS OF RANGES(x, 50), RANGES(y, 50), RANGES(z, 50) FROM records HAVING support >= 0.1",
        REFUSED,
    ),
    cliff(
        "improvement, 3 baskets of 18",
        equal_baskets(18),
        f"MINE RULES OF item {BASKETS} HAVING n >= 2 AND improvement > 0",
        0,
    ),
    cliff(
        "3 sequences of one item 2,000 times",
        equal_sequences("repeated", 2000, "1"),
        f"MINE SEQUENCES OF item {EVENTS} HAVING n >= 2",
        2000,
    ),
    cliff(
        "closed, 3 sequences of 30",
        equal_sequences("equal-sequences", 30, "time"),
        f"MINE CLOSED SEQUENCES OF item {EVENTS} HAVING n >= 2",
        1,
    ),
    chain(300),
    chain(3000),
    cliff(
        "negative, 10,000 items",
        WIDE,
        f"MINE NEGATIVE PATTERNS OF item {BASKETS} HAVING side_n >= 5 AND lift <= 0.5",
        REFUSED,
    ),
    cliff(
        "negative, within a category",
        JOURNEY,
        f"MINE NEGATIVE PATTERNS OF product {BASKETS} HAVING side_n >= 200 AND lift <= 0.5"
        " AND COUNT(DISTINCT category) = 1",
        None,
    ),
    cliff(
        "sequential rules for one consequent",
        spmf("MSNBC"),
        f"MINE SEQUENTIAL RULES OF item {EVENTS} HAVING n >= 30 AND consequent = [[17]]",
        None,
    ),
]


def sweep(name: str, dataset: Dataset, statement: str, *thresholds: float) -> list[Job]:
    """The statement with each threshold at its {}, until one is refused."""
    return [
        Job(
            f"sweep {name}, {each}",
            dataset,
            (),
            (product(statement.format(each)),),
            time_limit=120,
            runs=1,
            sweep=name,
        )
        for each in thresholds
    ]


SWEEPS = [
    *sweep("sets", INVOICES, f"MINE ITEMSETS OF item {BASKETS} HAVING n >= {{}}", 200, 100, 50, 10, 2),
    *sweep("dense sets", CHESS, f"MINE ITEMSETS OF item {BASKETS} HAVING n >= {{}}", 2000, 1500, 800),
    *sweep(
        "sets by country",
        INVOICES,
        f"MINE ITEMSETS OF item {BY_COUNTRY} HAVING support >= 0.02 AND n >= {{}}",
        20,
        10,
        5,
        2,
    ),
    *sweep(
        "rules",
        INVOICES,
        f"MINE RULES OF item {BASKETS} HAVING n >= {{}} AND confidence >= 0.5",
        200,
        100,
        50,
        10,
        2,
    ),
    *sweep(
        "improvement",
        INVOICES,
        f"MINE RULES OF item {BASKETS} HAVING n >= {{}} AND confidence >= 0.5 AND improvement > 0.01",
        200,
        120,
        30,
    ),
    *sweep(
        "q_value",
        INVOICES,
        f"MINE RULES OF item {BASKETS} HAVING n >= {{}} AND q_value <= 0.01",
        200,
        120,
        30,
    ),
    *sweep(
        "deviations",
        INVOICES,
        f"MINE DEVIATIONS OF item {BASKETS} TARGET SUM(spend) HAVING n >= {{}}",
        400,
        200,
        140,
        30,
    ),
    *sweep(
        "negative",
        INVOICES,
        f"MINE NEGATIVE PATTERNS OF item {BASKETS} HAVING side_n >= {{}} AND lift <= 0.1",
        400,
        250,
        150,
        120,
        30,
    ),
    *sweep(
        "min-Apriori",
        ASSOCIATED_PRESS,
        f"MINE ITEMSETS OF MIN_APRIORI(item, amount) {BASKETS} HAVING support >= {{}}",
        0.4,
        0.3,
        0.2,
        0.1,
        0.02,
    ),
    *sweep(
        "hierarchy",
        JOURNEY,
        f"MINE ITEMSETS OF ROLLUP(department, category, type) {BASKETS} HAVING n >= {{}}",
        3000,
        800,
        20,
    ),
    *sweep(
        "bins",
        ADULT,
        "MINE ITEMSETS OF RANGES(age, 10), RANGES(hours, 10), * FROM records HAVING n >= {}",
        5000,
        500,
        50,
        2,
    ),
    *sweep("closed", INVOICES, f"{CLOSED}{{}}", 200, 100, 10),
    *sweep(
        "value",
        INVOICES,
        f"MINE ITEMSETS OF item {BASKETS} VALUE spend HAVING n >= 2 AND total_value >= {{}}",
        100_000,
        50_000,
        25_000,
        10_000,
        1000,
    ),
    *sweep(
        "compare",
        INVOICES,
        f"MINE ITEMSETS OF item {BASKETS} COMPARE country = 'Germany' HAVING n_test >= {{}}",
        20,
        8,
        4,
        2,
    ),
    *sweep(
        "sequential rules",
        spmf("online_retail_customers"),
        f"MINE SEQUENTIAL RULES OF item {EVENTS} HAVING n >= {{}} AND confidence >= 0.5",
        130,
        65,
        2,
    ),
    *sweep(
        "sequences",
        spmf("online_retail_customers"),
        f"MINE SEQUENCES OF item {EVENTS} HAVING n >= {{}}",
        130,
        65,
        30,
        10,
        2,
    ),
]
CLIFFS = KNOWN + SWEEPS
