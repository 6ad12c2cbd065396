"""Closed and maximal itemsets, at the usual thresholds and at a tenth of them."""

from benchmarks.questions import Itemsets
from benchmarks.suites.build import PYFIM, job
from benchmarks.suites.itemsets import CHESS, CONNECT, MUSHROOM, QUEST, RETAIL

USUAL = [
    job(dataset, Itemsets(n, kind=kind), *PYFIM, patterns=patterns)
    for dataset, n, closed, maximal in [
        (RETAIL, 18, 65_301, 25_580),
        (QUEST, 100, 26_806, 4_054),
        (CHESS, 1918, 98_392, 3_323),
        (MUSHROOM, 813, 4_885, 547),
        (CONNECT, 54_046, 15_107, 673),
    ]
    for kind, patterns in [("CLOSED", closed), ("MAXIMAL", maximal)]
]

CLOSED_AND_MAXIMAL = USUAL
