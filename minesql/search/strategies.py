"""The strategies for itemsets. All but `partition` are one search with another kernel or way to grow."""

from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES
from minesql.language.statement import Condensation
from minesql.planner.pushdown import Abilities
from minesql.search.closed import condense, find_closed, one_size_more
from minesql.search.itemsets import choose_coding, search
from minesql.search.recount import recount
from minesql.search.reduction import recounted_items
from minesql.search.task import PRUNING, Budget, Sets, Task

SLICES = SqlFile("search/slices")
STRATEGIES = {
    "auto": Abilities(prunes_closed=True),
    "words": Abilities(prunes_closed=True),
    "masks": Abilities(prunes_closed=True),
    "fpgrowth": Abilities(prunes_closed=True),
    "apriori": Abilities(cuts_branches=False),
    "partition": Abilities(knows_counts=False),
}
_MOST_SLICES = 4
_LEAST_COUNT_PER_SLICE = 8  # below it, chance alone makes too many sets frequent in some slice


def find_itemsets(task: Task, condensation: Condensation | None = None) -> Sets:
    if not condensation:
        return _by_slices(task) if task.strategy == "partition" else search(task, choose_coding(task))
    if STRATEGIES[task.strategy].prunes_closed:
        return find_closed(task, choose_coding(task), condensation)
    return condense(task, find_itemsets(one_size_more(task)), condensation)


def _by_slices(task: Task) -> Sets:
    """Savasere's method: a frequent set reaches its share of the threshold in at least one slice."""
    work, coding = task.work, task.work.macros("codings/lists")
    least_n = task.least_n(task.thresholds)
    slices = max(2, min(_MOST_SLICES, least_n // _LEAST_COUNT_PER_SLICE)) if isinstance(least_n, int) else 2
    thresholds = work.table(SLICES.thresholds(thresholds=task.thresholds, slices=slices))
    frequent = task.frequent(task.items)
    items = work.table(PRUNING.viable_items(items=frequent, features=task.pruning.features))
    found = []
    for index in range(slices):
        occurrences = work.table(SLICES.occurrences(occurrences=task.occurrences, slices=slices, index=index))
        part = replace(task, occurrences=occurrences, items=items, thresholds=thresholds)
        counted = work.table(recounted_items(part))
        found.append(
            search(
                replace(part, items=counted, quota=None, budget=Budget(task.budget.limit)), coding
            ).relation
        )
    counts = recount(task, TABLES.stacked(relations=found, columns="items"))
    sets = work.table(SLICES.frequent(counts=counts, items=items, thresholds=task.thresholds))
    task.budget.spend(sets.rows)
    return Sets(sets, coding)
