"""COMPARE: its top-k against pysubgroup, and its cost beside plain mining."""

from benchmarks.datasets import ADULT, JOURNEY, Dataset, fimi, spmf
from benchmarks.job import Call, Contender, Job
from benchmarks.questions import Itemsets, Rules, Sequences
from benchmarks.suites.analysis import CATEGORIES
from benchmarks.suites.build import COLUMNS, Question, product, yardstick

EARNERS = ADULT.derive(
    "earners",
    f"SELECT {', '.join(CATEGORIES)}, (age // 10 * 10)::VARCHAR AS age, (hours // 10 * 10)::VARCHAR AS hours,"
    " income = 'large' AS earns_much FROM base.records WHERE income NOT NULL",
)


def by_pysubgroup(algorithm: str) -> Contender:
    question = {"algorithm": algorithm, "target": "earns_much", "size": 3, "top": 20}
    return Contender(
        f"pysubgroup {algorithm}",
        Call("subgroups.top_segments", question),
        session=Call("subgroups.session"),
        least_runs=2,  # numba compiles on the first
    )


def beside_plain(dataset: Dataset, question: Question) -> Job:
    """Two groups of one size, which is the most work."""
    key = "sequence" if isinstance(question, Sequences) else "basket"
    compared = question.statement.replace(" HAVING ", f" COMPARE {key} % 2 = 0 HAVING ")
    return Job(
        f"{dataset.name} {question}",
        dataset,
        COLUMNS[type(question)][: 3 if isinstance(question, Rules) else 2],
        (product(compared), yardstick(question.statement, "minesql without COMPARE", same_answer=True)),
    )


COMPARE = [
    Job(
        "adult top 20 segments by difference",
        EARNERS,
        ("items", "n", "n_test"),
        (
            product(
                "MINE ITEMSETS OF * FROM records COMPARE earns_much HAVING size <= 3"
                " ORDER BY difference DESC LIMIT 20"
            ),
            *map(by_pysubgroup, ("Apriori", "DFS", "BestFirstSearch")),
        ),
    ),
    beside_plain(JOURNEY, Itemsets(156, "type")),
    beside_plain(JOURNEY, Rules(156, "type")),
    beside_plain(fimi("retail"), Itemsets(20)),
    beside_plain(fimi("mushroom"), Itemsets(1200)),
    beside_plain(spmf("MSNBC"), Sequences(636)),
    beside_plain(spmf("BMS1"), Sequences(60, max_gap=3)),
]
