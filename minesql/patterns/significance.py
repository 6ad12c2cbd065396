"""Fisher's exact test, Student's t-test, and Benjamini and Hochberg's adjustment of any p-values."""

import math
from typing import Literal

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.patterns.kind import Extra, Job, Patterns

FISHER = SqlFile("patterns/fisher")
SIGNIFICANCE = SqlFile("patterns/significance")
Tail = Literal["upper", "lower", "both"]

# ln(k!) - (k ln k - k), for the counts that are too small for Stirling's series.
_SMALL_REMAINDERS = [math.log(math.factorial(k) / k**k) + k for k in range(16)]
# The trapezoid rule for Student's tail, in x where u = exp(sinh(x)): each node's u squared, and its weight.
_STUDENT_NODES = [
    (math.exp(2 * math.sinh(x)), math.cosh(x) * math.exp(math.sinh(x)) / (4 * math.pi))
    for x in (k / 8 for k in range(-30, 31))
]


def fisher_p_values(work: Workspace, counts: Relation, tail: Tail) -> Relation:
    """pattern, p_value for each 2x2 table (pattern, n, n_antecedent, n_consequent, n_total) of `counts`.

    It is the chance, given the sides' counts, of an n as high or as low. "both" is twice the smaller tail.
    """
    cells = FISHER.cells(counts=counts, tail=tail)
    tails = work.table(FISHER.tails(cells=cells))
    sums = work.table(FISHER.tail_sums(tails=tails, small_remainders=_SMALL_REMAINDERS))
    return FISHER.p_values(cells=cells, tails=tails, sums=sums, is_two_sided=tail == "both")


def fisher_test(tail: Tail) -> Extra:
    """The p_value of patterns with two sides."""
    return Extra(("p_value",), lambda job, patterns, keyed, names: fisher_p_values(job.work, keyed, tail))


def student_p_values(work: Workspace, scores: Relation) -> Table:
    """pattern, p_value for each two-sided t-test (pattern, excess, error, degrees) of `scores`."""
    return work.table(SIGNIFICANCE.student_p_values(scores=scores, nodes=_STUDENT_NODES))


def _q_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    family = patterns.family() if patterns.family else None
    return SIGNIFICANCE.q_values(patterns=keyed, family=family)


Q_VALUE = Extra(("q_value",), _q_values, needs=("p_value",))
