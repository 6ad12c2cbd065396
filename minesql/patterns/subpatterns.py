"""improvement, for comparisons and deviations: how far a pattern's mean lies beyond its parts'."""

from collections.abc import Callable

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Job, Patterns
from minesql.search.sequences.candidates import SUBSEQUENCES

SUBPATTERNS = SqlFile("patterns/subpatterns")
# For patterns (pattern, part, items_coded): their means (pattern, mean), and the partitions' (part, mean).
Means = Callable[[Job, Table], tuple[Relation, Relation]]


def mean_improvement(means: Means, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, task, timing = job.work, job.task, job.statement.timing
    listed = "elements_coded" if timing else patterns.codings["items"].members("items_coded")
    given = work.table(SUBPATTERNS.given(patterns=keyed, members=listed))
    longest = work.estimate(SUBPATTERNS.longest(given=given), default=work.depth(task.max_size))
    links: list[Table] = []
    for size in range(longest, 1, -1):
        level = work.table(SUBPATTERNS.level(given=given, longer=links[-1] if links else None, size=size))
        shorter = SUBSEQUENCES.subsequences(patterns=level) if timing else SUBPATTERNS.subsets(sets=level)
        is_contiguous = bool(timing and (timing.max_gap or timing.is_consecutive))
        links.append(work.table(SUBPATTERNS.links(level=level, shorter=shorter, contiguous=is_contiguous)))
        task.budget.check(level.rows)
    wanted = work.table(SUBPATTERNS.wanted(given=given, links=links))
    task.budget.check(wanted.rows)
    of_patterns, of_partitions = means(job, wanted)
    known = work.table(SUBPATTERNS.means(wanted=wanted, means=of_patterns))
    extremes: list[Table] = []
    for level in reversed(links):
        below = extremes[-1] if extremes else None
        extremes.append(work.table(SUBPATTERNS.extremes(links=level, means=known, below=below)))
    return SUBPATTERNS.improvement(given=given, means=known, extremes=extremes, overall=of_partitions)
