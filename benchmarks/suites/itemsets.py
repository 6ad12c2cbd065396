"""Itemsets and rules: plain, and under conditions."""

from dataclasses import replace

from benchmarks.answer import REFUSED
from benchmarks.datasets import FIVE_BASKETS, JOURNEY, fimi
from benchmarks.job import Job
from benchmarks.questions import Condition, Itemsets, Rules
from benchmarks.suites.build import DENSE, PYFIM, SPARSE, each_interface, job, product

RETAIL, QUEST = fimi("retail"), fimi("T10I4D100K")
CHESS, MUSHROOM, CONNECT = fimi("chess"), fimi("mushroom"), fimi("connect")

ITEMSETS = [
    job(RETAIL, Itemsets(18), *SPARSE, "mlxtend", patterns=67_186),
    job(QUEST, Itemsets(100), *SPARSE, "mlxtend", patterns=27_532),
    job(CHESS, Itemsets(1918), *DENSE, "mlxtend", patterns=254_944),
    job(MUSHROOM, Itemsets(813), *DENSE, "mlxtend", patterns=574_431),
    job(CONNECT, Itemsets(54_046), *DENSE, "mlxtend", patterns=533_975),
    job(JOURNEY, Itemsets(30, "product"), *SPARSE, "mlxtend", patterns=27_152),
    job(JOURNEY, Itemsets(156, "type"), *SPARSE, "mlxtend", patterns=33_919),
    job(JOURNEY, Itemsets(780, "category"), *SPARSE, "mlxtend", patterns=16_867),
]

RULES = [
    job(RETAIL, Rules(18), *SPARSE, "mlxtend"),
    job(QUEST, Rules(100), *SPARSE, "mlxtend"),
    job(JOURNEY, Rules(30, "product"), *SPARSE, "mlxtend"),
    job(JOURNEY, Rules(156, "type"), *SPARSE, "mlxtend"),
    job(JOURNEY, Rules(780, "category"), *SPARSE, "mlxtend"),
]

LATENCY = [each_interface(FIVE_BASKETS, Itemsets(2))]


def pushed(name: str, question: Itemsets | Rules, *peers: str) -> Job:
    unpushed = product(
        f"{question.statement} OPTIONS (pushdown = false)", "pushdown = false", "pushdown = false"
    )
    return job(JOURNEY, question, *peers, unpushed, name=name)


# Each condition keeps around one in a hundred of the frequent sets of product types.
BEER, PRICE = "BEERALEMALT LIQUORS", "type_cents"
CONDITIONS = {
    "succinct": Condition(f"MAX({PRICE}) <= 150", lambda sets: sets.max(PRICE) <= 150, (PRICE,)),
    "required item": Condition(f"'{BEER}' IN items", lambda sets: sets.holds(BEER)),
    "anti-monotone": Condition(f"SUM({PRICE}) <= 300", lambda sets: sets.sum(PRICE) <= 300, (PRICE,)),
    "monotone": Condition(f"SUM({PRICE}) >= 1500", lambda sets: sets.sum(PRICE) >= 1500, (PRICE,)),
    "convertible": Condition(
        f"AVG({PRICE}) >= 425", lambda sets: sets.sum(PRICE) >= 425 * sets.size, (PRICE,)
    ),
    "data anti-monotone": Condition(
        f"MAX({PRICE}) - MIN({PRICE}) >= 600", lambda sets: sets.max(PRICE) - sets.min(PRICE) >= 600, (PRICE,)
    ),
}


def under_conditions(n: int) -> list[Job]:
    peers = ("pyfim eclat", "rusket fpgrowth")
    return [
        *(pushed(name, Itemsets(n, "type", condition=each), *peers) for name, each in CONDITIONS.items()),
        pushed("rule side", Rules(n, "type", confidence=0.1, consequent=BEER), *PYFIM),
    ]


PUSHDOWN = [
    *under_conditions(40),
    # The 1,000th set has n = 884, so the peers' guess is ten times too low.
    pushed("top-k", Itemsets(88, "type", top=1000), "pyfim eclat", "rusket fpgrowth"),
]
# Without pushdown these would pass max_patterns, and the monotone one does even with it.
PUSHDOWN_AT_A_QUARTER = [
    replace(
        each,
        contenders=tuple(c for c in each.contenders if c.group != "pushdown = false"),
        patterns=REFUSED if each.name == "monotone" else None,
    )
    for each in under_conditions(10)
]
