"""How much more confident a rule is than every rule with a part of its antecedent, the empty one too."""

from typing import Any, NamedTuple

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Relation, Table
from minesql.patterns.kind import Extra, Job, Patterns
from minesql.search.recount import recount

SHORTER = SqlFile("patterns/improvement")
SPLITS = SqlFile("patterns/rules")
_MOST_CONSEQUENTS = 2**31 - 1


class _Level(NamedTuple):
    """The rules whose antecedents have one length."""

    antecedents: Table
    given: Table
    rivals: Table | None  # the rules that only a comparison needs
    links: Table | None  # to its antecedents, from those one item longer


def _improvement(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    work, coding = job.work, patterns.codings["items"]
    consequents = work.table(SHORTER.consequents(patterns=keyed))
    stride = (consequents.rows or _MOST_CONSEQUENTS) + 1
    levels = _levels(job, keyed, consequents, stride, coding)
    counts = _counts(job, patterns, [level.rivals for level in levels if level.rivals])
    best: list[Table] = []
    links = None
    for level in levels:
        below = best[-1] if best else None
        best.append(
            work.table(
                SHORTER.best_confidences(
                    given=level.given,
                    rivals=level.rivals,
                    counts=counts,
                    links=links,
                    below=below,
                    antecedents=level.antecedents,
                    stride=stride,
                )
            )
        )
        work.release(links, level.antecedents, level.rivals)
        links = level.links
    given = [level.given for level in levels]
    improvement = work.table(SHORTER.improvement(given=given, best=best))
    work.release(*given, *best)
    return improvement


def _levels(job: Job, keyed: Table, consequents: Table, stride: int, coding: Any) -> list[_Level]:
    """From the shortest antecedents up."""
    work, task = job.work, job.task
    longest = work.estimate(
        SHORTER.longest(patterns=keyed, coding=coding), default=max(work.depth(task.max_size) - 1, 1)
    )
    levels: list[_Level] = []
    for length in range(longest, 0, -1):
        above = levels[-1] if levels else None
        antecedents = work.table(
            SHORTER.antecedents(
                patterns=keyed, longer=above and above.antecedents, length=length, coding=coding
            )
        )
        given = work.table(
            SHORTER.given(
                patterns=keyed,
                antecedents=antecedents,
                consequents=consequents,
                stride=stride,
                length=length,
                coding=coding,
            )
        )
        if not above:
            levels.append(_Level(antecedents, given, None, None))
            continue
        links = work.table(SHORTER.links(longer=above.antecedents, antecedents=antecedents, coding=coding))
        longer = [rules for rules in (above.given, above.rivals) if rules]
        rivals = work.table(
            SHORTER.rival_sets(
                rivals=SHORTER.rivals(
                    longer=longer, links=links, given=given, antecedents=antecedents, stride=stride
                ),
                antecedents=antecedents,
                consequents=consequents,
                coding=coding,
            )
        )
        levels.append(_Level(antecedents, given, None if rivals.is_empty else rivals, links))
        task.budget.check(sum(level.rivals.rows or 0 for level in levels if level.rivals))
    return levels[::-1]


def _counts(job: Job, patterns: Patterns, rivals: list[Table]) -> Relation | None:
    """items, n for the rivals' sets. Only those that the search didn't count are counted."""
    if not rivals:
        return None
    coding, counted = patterns.codings["items"], patterns.counted
    uncounted = job.work.table(SHORTER.uncounted(rivals=rivals, counted=counted, coding=coding))
    if uncounted.is_empty:
        return counted
    counts = SPLITS.recoded_counts(counts=recount(job.task, uncounted), coding=coding)
    return TABLES.stacked(relations=[counted, counts], columns="items, n") if counted else counts


IMPROVEMENT = Extra(("improvement",), _improvement)
