"""Fisher's exact test, and Benjamini and Hochberg's adjustment of any p-values."""

import math
from typing import Literal

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.patterns.kind import Extra, Job, Patterns

Tail = Literal["upper", "lower", "both"]

# ln(k!) - (k ln k - k), for the counts that are too small for Stirling's series.
_SMALL_REMAINDERS = [math.log(math.factorial(k) / k**k) + k for k in range(16)]


def fisher_p_values(work: Workspace, counts: Relation, tail: Tail) -> Relation:
    """pattern, p_value for each 2x2 table (pattern, n, n_antecedent, n_consequent, n_total) of `counts`.

    It is the chance, given the sides' counts, of an n as high or as low. "both" is twice the smaller tail.
    """
    cells = work.subquery("patterns/significance/cells", counts=counts, tail=tail)
    tails = work.table("patterns/significance/tails", cells=cells)
    sums = work.table("patterns/significance/fisher", tails=tails, small_remainders=_SMALL_REMAINDERS)
    return work.subquery(
        "patterns/significance/p_values", cells=cells, tails=tails, sums=sums, is_two_sided=tail == "both"
    )


def fisher_test(tail: Tail) -> Extra:
    """The p_value of patterns with two sides."""
    return Extra(("p_value",), lambda job, patterns, keyed, names: fisher_p_values(job.work, keyed, tail))


def _q_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    family = patterns.family() if patterns.family else None
    return job.work.subquery("patterns/significance/q_values", patterns=keyed, family=family)


Q_VALUE = Extra(("q_value",), _q_values, needs=("p_value",))
