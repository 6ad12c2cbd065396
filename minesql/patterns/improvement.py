"""How much more confident a rule is than every rule with a part of its antecedent, the empty one too."""

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Extra, Job, Patterns
from minesql.search.recount import recount

SHORTER = SqlFile("patterns/improvement")


def _improvement(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, task = job.work, job.task
    rules = SHORTER.rules(patterns=keyed, coding=patterns.codings["items"])
    longest = work.estimate(SHORTER.longest(rules=rules), default=work.depth(task.max_size) - 1)
    shorter: list[Table] = []
    for length in range(max(longest - 1, 1), 0, -1):
        longer = shorter[-1] if shorter else None
        shorter.append(work.table(SHORTER.shorter_rules(given=rules, longer=longer, length=length)))
        task.budget.check(sum(level.rows or 0 for level in shorter))
    counts = recount(task, SHORTER.sets_to_count(levels=shorter))
    best: list[Table] = []
    for level in reversed(shorter):
        below = best[-1] if best else None
        best.append(work.table(SHORTER.best_confidences(rules=level, counts=counts, below=below)))
    return work.table(SHORTER.improvement(patterns=keyed, rules=rules, levels=best))


IMPROVEMENT = Extra(("improvement",), _improvement)
