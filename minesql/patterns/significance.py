"""P-values of two-sided patterns, and q-values of any that have p-values."""

import math

from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Extra, Job, Patterns

# ln(k!) - (k ln k - k), for the counts that are too small for Stirling's series.
_SMALL_REMAINDERS = [math.log(math.factorial(k) / k**k) + k for k in range(16)]


def fisher_test(*, is_lower: bool) -> Extra:
    """The chance, given the sides' counts, of an n as high or, if `is_lower`, as low."""

    def lookup(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
        work = job.work
        cells = work.subquery("patterns/significance/cells", patterns=keyed, is_lower=is_lower)
        tails = work.table("patterns/significance/tails", cells=cells)
        sums = work.table("patterns/significance/fisher", tails=tails, small_remainders=_SMALL_REMAINDERS)
        return work.subquery("patterns/significance/p_values", cells=cells, tails=tails, sums=sums)

    return Extra(("p_value",), lookup)


def _q_values(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    return job.work.subquery("patterns/significance/q_values", patterns=keyed)


P_VALUE = fisher_test(is_lower=False)
Q_VALUE = Extra(("q_value",), _q_values, needs=("p_value",))
