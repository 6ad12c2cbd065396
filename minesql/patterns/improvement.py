"""How much more confident a rule is than every rule with a part of its antecedent, the empty one too.

The shorter rules are listed a length at a time, and the best confidence is then handed back up, so that
rules share the work on the parts that they have in common.
"""

from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Extra, Job, Patterns
from minesql.search.recount import recount
from minesql.search.tree import PLANNED_SIZES


def _improvement(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, task = job.work, job.task
    rules = work.subquery("patterns/improvement/rules", patterns=keyed, codings=patterns.codings)
    planned = (task.max_size or PLANNED_SIZES) - 1
    [(longest,)] = work.fetch("patterns/improvement/longest", rules=rules) or [(planned,)]
    shorter: list[Table] = []
    for length in range(max(longest - 1, 1), 0, -1):
        longer = shorter[-1] if shorter else None
        shorter.append(work.table("patterns/improvement/shorter", given=rules, longer=longer, length=length))
        task.budget.check(sum(level.rows or 0 for level in shorter))
    counts = recount(task, work.subquery("patterns/improvement/sets", levels=shorter))
    best: list[Table] = []
    for level in reversed(shorter):
        below = best[-1] if best else None
        best.append(work.table("patterns/improvement/best", rules=level, counts=counts, below=below))
    return work.table("patterns/improvement/improvement", patterns=keyed, rules=rules, levels=best)


IMPROVEMENT = Extra(("improvement",), _improvement)
