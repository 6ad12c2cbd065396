"""The same statements on PostgreSQL and on Spark, against what one would otherwise run there."""

from dataclasses import replace

from benchmarks.datasets import Dataset
from benchmarks.job import Call, Contender, Job
from benchmarks.questions import Itemsets, Sequences
from benchmarks.suites.build import job
from benchmarks.suites.robustness import PRODUCTS
from benchmarks.suites.sequences import BMS1


def on(
    engine: str, dataset: Dataset, question: Itemsets | Sequences, peer: str, route: str, patterns: int
) -> Job:
    rival = Contender(peer, Call(f"{engine}.{route}", {"n": question.n}), group=peer)
    plain = job(dataset, question, rival, patterns=patterns, time_limit=120, shared_session=True)
    traits = {"session": Call(f"{engine}.session"), "least_runs": 2 if engine == "spark" else 1}
    contenders = tuple(replace(contender, **traits) for contender in plain.contenders)
    return replace(plain, name=f"{engine} {plain.name}", contenders=contenders)


WAREHOUSES = [
    on("postgres", PRODUCTS, Itemsets(100), "textbook Apriori", "apriori", patterns=None),
    on("postgres", PRODUCTS, Itemsets(30), "textbook Apriori", "apriori", patterns=27_152),
    on("spark", PRODUCTS, Itemsets(100), "MLlib FPGrowth", "fpgrowth", patterns=None),
    on("spark", PRODUCTS, Itemsets(30), "MLlib FPGrowth", "fpgrowth", patterns=27_152),
    on("spark", BMS1, Sequences(60), "MLlib PrefixSpan", "prefixspan", patterns=3_991),
]
