"""Whether speed holds up: under forced strategies, on other data, on more of it, and in little memory."""

from dataclasses import replace

from benchmarks.datasets import ASSOCIATED_PRESS, GROCERIES, JOURNEY, ONLINE_RETAIL, Dataset
from benchmarks.job import Call, Job
from benchmarks.questions import Itemsets, Rules, Sequences
from benchmarks.suites.build import Question, each_interface, job, product, yardstick
from benchmarks.suites.itemsets import CHESS, CONNECT, MUSHROOM, QUEST, RETAIL
from benchmarks.suites.sequences import BMS1, MSNBC

PEERS = ("pyfim eclat", "rusket fpgrowth")
PRODUCTS = JOURNEY.derive("products", "SELECT basket, product::INTEGER AS item FROM base.records")
FOR_ITEMSETS = ("words", "masks", "apriori", "fpgrowth", "partition")


def forced(dataset: Dataset, question: Question, strategies: tuple[str, ...] = FOR_ITEMSETS) -> Job:
    contenders = [
        product(
            f"{question.statement} OPTIONS (strategy = '{name}')", name, "best forced strategy", patience=2
        )
        for name in strategies
    ]
    return job(dataset, question, *contenders)


STRATEGIES = [
    forced(RETAIL, Itemsets(18)),
    forced(QUEST, Itemsets(100)),
    forced(CHESS, Itemsets(1918)),
    forced(MUSHROOM, Itemsets(813)),
    forced(CONNECT, Itemsets(54_046)),
    forced(JOURNEY, Itemsets(30, "product")),
    forced(JOURNEY, Itemsets(156, "type")),
    forced(JOURNEY, Itemsets(780, "category")),
]

SHAPES = [
    job(GROCERIES, Itemsets(5), *PEERS),
    job(ONLINE_RETAIL, Itemsets(130), *PEERS),
    job(ASSOCIATED_PRESS, Itemsets(45), *PEERS),
    job(CHESS, Itemsets(2200), *PEERS),
    job(QUEST, Itemsets(40), *PEERS),
    job(JOURNEY, Itemsets(200, "category"), *PEERS),
    job(RETAIL, Itemsets(50), *PEERS),
    job(
        RETAIL.derive("text", "SELECT basket, 'article ' || item AS item FROM base.records"),
        Itemsets(50),
        *PEERS,
    ),
    job(RETAIL.derive("shuffled", "FROM base.records ORDER BY hash(rowid)"), Itemsets(50), *PEERS),
    job(Dataset("retail-long-baskets", "long_baskets", base=RETAIL), Itemsets(50), *PEERS),
    job(Dataset("skewed", "skewed"), Itemsets(30), *PEERS),
    each_interface(RETAIL, Itemsets(88)),
]


def resampled(dataset: Dataset, question: Question, times: int) -> tuple[Dataset, Question]:
    key = "sequence" if isinstance(question, Sequences) else "basket"
    return dataset.resample(times, key), replace(question, n=question.n * times)


TYPES = JOURNEY.derive("types", "SELECT basket, type AS item FROM base.records")
CATEGORIES = JOURNEY.derive("categories", "SELECT basket, category AS item FROM base.records")

# Sparse jobs of 9 to 15 million rows.
LARGE = [
    job(*resampled(dataset, question(n), 10), *PEERS)
    for dataset, n in [(RETAIL, 18), (QUEST, 100), (PRODUCTS, 30), (TYPES, 156), (CATEGORIES, 780)]
    for question in (Itemsets, Rules)
]


def tenfold(dataset: Dataset, question: Question, *peers: str) -> Job:
    # The tenth is perturbed too, so that both sizes have the same kind of data.
    small, _ = resampled(dataset, question, 1)
    tenth = yardstick(question.statement, "minesql on a tenth", dataset=small)
    return job(*resampled(dataset, question, 10), tenth, *peers)


SCALE = [
    tenfold(RETAIL, Itemsets(18)),
    tenfold(PRODUCTS, Rules(30)),
    tenfold(MUSHROOM, Itemsets(400), "rusket fpgrowth"),
    tenfold(BMS1, Sequences(40), "rusket"),
    tenfold(BMS1, Sequences(60, max_gap=3), "seq2pat"),
    job(
        Dataset("MSNBC-long-sequence", "long_sequence", base=MSNBC),
        Sequences(636, max_gap=2),
        yardstick(Sequences(636, max_gap=2).statement, "minesql without the long sequence", dataset=MSNBC),
        "seq2pat",
        time_limit=20,
    ),
]


def limited(dataset: Dataset, question: Question, times: int, memory_limit: str, peer: str) -> Job:
    """Only minesql has the limit; the peer is there to check the answer."""
    unlimited = job(*resampled(dataset, question, times), peer, time_limit=300)
    ours, theirs, *_ = unlimited.contenders
    session = Call("sessions.database", {"memory_limit": memory_limit})
    return replace(
        unlimited,
        name=f"{unlimited.name} in {memory_limit}",
        contenders=(replace(ours, session=session), theirs),
    )


# Over 14 million rows, then 100 million.
MEMORY = [
    limited(PRODUCTS, Itemsets(30), 10, "400MB", "pyfim eclat"),
    limited(PRODUCTS, Rules(30), 10, "400MB", "pyfim eclat"),
    limited(MSNBC, Sequences(3179), 34, "400MB", "rusket"),
    limited(PRODUCTS, Itemsets(100), 69, "2GB", "pyfim eclat"),
]
