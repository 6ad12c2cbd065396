"""The same statements on PostgreSQL and on Spark, against what one would otherwise run there."""

from dataclasses import replace

from benchmarks.datasets import Dataset
from benchmarks.job import Call, Contender, Job
from benchmarks.questions import Itemsets, Sequences
from benchmarks.suites.build import job
from benchmarks.suites.robustness import PRODUCTS
from benchmarks.suites.sequences import BMS1


def on(engine: str, dataset: Dataset, question: Itemsets | Sequences, peer: str, route: str) -> Job:
    rival = Contender(peer, Call(f"{engine}.{route}", {"n": question.n}), group=peer, patience=6)
    plain = job(dataset, question, rival, time_limit=120, shared_session=True)
    session, least_runs = Call(f"{engine}.session"), 2 if engine == "spark" else 1
    contenders = tuple(replace(each, session=session, least_runs=least_runs) for each in plain.contenders)
    return replace(plain, name=f"{engine} {plain.name}", contenders=contenders)


WAREHOUSES = [
    on("postgres", PRODUCTS, Itemsets(100), "textbook Apriori", "apriori"),
    replace(on("postgres", PRODUCTS, Itemsets(30), "textbook Apriori", "apriori"), patterns=27_152),
    on("spark", PRODUCTS, Itemsets(100), "MLlib FPGrowth", "fpgrowth"),
    replace(on("spark", PRODUCTS, Itemsets(30), "MLlib FPGrowth", "fpgrowth"), patterns=27_152),
    replace(on("spark", BMS1, Sequences(60), "MLlib PrefixSpan", "prefixspan"), patterns=3_991),
]
