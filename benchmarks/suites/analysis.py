"""Ordinary tables, measures, the statistical kinds of pattern, and work with saved rules."""

from typing import Any

from benchmarks.datasets import ADULT, ASSOCIATED_PRESS, JOURNEY
from benchmarks.job import Call, Contender, Job
from benchmarks.questions import Itemsets, Rules
from benchmarks.suites.build import COLUMNS, product, yardstick


def by_pyfim(route: str, **arguments: Any) -> list[Contender]:
    return [
        Contender(f"pyfim {algorithm}", Call(f"prepared.{route}", arguments | {"algorithm": algorithm}))
        for algorithm in ("fpgrowth", "eclat")
    ]


def by_numpy(route: str, **arguments: Any) -> Contender:
    return Contender("numpy", Call(f"scripts.{route}", arguments))


BASKETS = "OF type FROM records GROUP BY basket"
LEVELS = ("department", "category", "type")
CATEGORIES = ("workclass", "education", "marital", "occupation", "relationship", "race", "sex", "country")
BINS = {
    "age": ([25, 45, 65], ["young", "middle", "senior", "old"]),
    "hours": ([35, 41, 60], ["part-time", "full-time", "overtime", "extreme"]),
}
ATTRIBUTES = ", ".join(
    [*CATEGORIES, *(f"BINS({name}, {cuts}, {names})" for name, (cuts, names) in BINS.items())]
)

TABLES = [
    Job(
        "journey cross-level n>=780",
        JOURNEY.derive("tree", "FROM base.records WHERE category NOT NULL AND type NOT NULL"),
        COLUMNS[Itemsets],
        (
            product(
                f"MINE ITEMSETS OF ROLLUP({', '.join(LEVELS)}) FROM records GROUP BY basket HAVING n >= 780"
            ),
            *by_pyfim("cross_level", levels=LEVELS, n=780),
        ),
    ),
    Job(
        "adult income rules n>=30",
        ADULT,
        COLUMNS[Rules],
        (
            product(
                f"MINE RULES OF {ATTRIBUTES} FROM records TARGET income HAVING n >= 30 AND confidence >= 0.75"
            ),
            *by_pyfim(
                "target_rules", categories=CATEGORIES, bins=BINS, target="income", n=30, confidence=0.75
            ),
        ),
    ),
]

MILLION_RULES = f"MINE RULES {BASKETS} HAVING n >= 56"
CLOSED_FORM = (
    "leverage, conviction, chi2, kulczynski, imbalance, jaccard, cosine, all_confidence, max_confidence, phi,"
    " odds_ratio, relative_risk, yules_q, kappa, certainty, added_value, zhang, laplace, gini, j_measure,"
    " mutual_information"
)

MEASURES = [
    Job(
        name,
        JOURNEY,
        ("antecedent", "consequent", "n"),
        (
            product(f"{MILLION_RULES} RETURNING *, {measures}"),
            yardstick(MILLION_RULES, f"minesql without {name}", same_answer=True),
        ),
    )
    for name, measures in {"all closed-form measures": CLOSED_FORM, "p_value": "p_value"}.items()
]

STATISTICS = [
    Job(
        "adult deviations n>=30",
        ADULT,
        # The script's p-values come from plain t-tests, so they aren't compared.
        ("antecedent", "n", "mean", "median", "stddev", "mean_rest", "stddev_rest", "z"),
        (
            product(f"MINE DEVIATIONS OF {', '.join(CATEGORIES)} FROM records TARGET hours HAVING n >= 30"),
            by_numpy("deviations", categories=CATEGORIES, target="hours", n=30),
        ),
    ),
    Job(
        "journey negative side_n>=780",
        JOURNEY,
        ("antecedent", "consequent", "n", "n_antecedent", "n_consequent", "lift", "kulczynski"),
        (
            product(f"MINE NEGATIVE PATTERNS {BASKETS} HAVING side_n >= 780 AND lift <= 0.5"),
            by_numpy("negative_patterns", item="type", side_n=780, lift=0.5),
        ),
    ),
    Job(
        "associated_press min-Apriori 0.6",
        ASSOCIATED_PRESS,
        ("items", "support"),
        (
            product(
                "MINE ITEMSETS OF MIN_APRIORI(item, amount) FROM records GROUP BY basket"
                " HAVING support >= 0.6"
            ),
            by_numpy("min_apriori", support=0.6),
        ),
    ),
]

MINE_SAVED = f"MINE RULES {BASKETS} HAVING n >= 145"  # about 100,000 rules
WITH_SAVED = Call("product.after", {"text": f"CREATE TEMP TABLE saved AS {MINE_SAVED}"})

WORKFLOW = [
    Job(
        "journey by store n>=30",
        JOURNEY,
        ("store", "items", "n"),
        (
            product("MINE ITEMSETS OF type FROM records PARTITION BY store GROUP BY basket HAVING n >= 30"),
            yardstick(Itemsets(181, "type").statement, "minesql on all stores, as many patterns"),
            *by_pyfim("each_partition", key="store", item="type", n=30),
        ),
    ),
    Job(
        "journey evaluate",
        JOURNEY,
        COLUMNS[Rules],
        (
            product(f"EVALUATE saved {BASKETS}", session=WITH_SAVED),
            yardstick(MINE_SAVED, "minesql mining the rules", same_answer=True),
        ),
    ),
    Job(
        "journey recommend 5",
        JOURNEY,
        (),
        (
            product(f"RECOMMEND 5 USING saved {BASKETS}", session=WITH_SAVED),
            yardstick(MINE_SAVED, "minesql mining the rules"),
        ),
    ),
]
