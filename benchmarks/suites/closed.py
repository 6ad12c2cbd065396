"""Closed and maximal itemsets, at the usual thresholds and at a tenth of them."""

from benchmarks.questions import Itemsets
from benchmarks.suites.build import PYFIM, job
from benchmarks.suites.itemsets import CHESS, CONNECT, MUSHROOM, QUEST, RETAIL

CLOSED_AND_MAXIMAL = [
    *(
        job(dataset, Itemsets(n, kind=kind), *PYFIM, patterns=patterns)
        for dataset, n, closed, maximal in [
            (RETAIL, 18, 65_301, 25_580),
            (QUEST, 100, 26_806, 4_054),
            (CHESS, 1918, 98_392, 3_323),
            (MUSHROOM, 813, 4_885, 547),
            (CONNECT, 54_046, 15_107, 673),
            (MUSHROOM, 81, 51_672, 6_733),
        ]
        for kind, patterns in [("CLOSED", closed), ("MAXIMAL", maximal)]
    ),
    # Chess at a tenth, and the closed sets of connect, would be millions of rows.
    *(
        job(dataset, Itemsets(n, kind=kind), "pyfim fpgrowth", patterns=patterns, runs=1)
        for dataset, n, kind, patterns in [
            (QUEST, 10, "CLOSED", 283_397),
            (QUEST, 10, "MAXIMAL", 127_264),
            (CONNECT, 5405, "MAXIMAL", 194_138),
        ]
    ),
]

# These alone take minutes.
LOWEST = [
    job(RETAIL, Itemsets(2, kind=kind), "pyfim fpgrowth", runs=1, time_limit=120)
    for kind in ("CLOSED", "MAXIMAL")
]
