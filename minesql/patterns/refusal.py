"""Looks in the baskets for what made a statement pass max_patterns."""

from minesql.engines.templates import SqlFile
from minesql.errors import TooManyPatternsError, counted
from minesql.language.statement import Condensation
from minesql.patterns.kind import Job, PatternKind
from minesql.search.task import BOUND_THE_SIZE, CONDENSE, TAKE_THE_TOP

REFUSAL = SqlFile("patterns/refusal")
_HEADING = "\nThe likely cause:"
_MANY = 10  # items, whose subsets are over a thousand; and baskets, for a share of them to mean something
_COMMON = 0.9  # of the baskets
_SHOWN_ITEMS = 3


def name_cause(refusal: TooManyPatternsError, job: Job, kind: PatternKind) -> None:
    """Adds to its text the partition, the basket and the items that are most likely to blame."""
    if _HEADING in str(refusal):
        return
    refusal.args = (_with_ways_that_fit(str(refusal), job),)
    work, task, source = job.work, job.task, job.corpus.source
    work.stage = ""
    items = task.frequent(job.corpus.items)
    worst = REFUSAL.worst_partition(
        occurrences=task.occurrences,
        items=items,
        thresholds=task.thresholds,
        parts=source.parts,
        keys=job.query.partition_keys,
        baskets=source.baskets,
        many=_MANY,
    )
    for part, n_total, min_n, frequent, shared, length, key, *values in work.advice(worst):
        causes, has_counts = [], not kind.rescale
        if values:
            keys = zip(job.statement.partition_by, values, strict=True)
            named = ", ".join(f"{key.name} = {'NULL' if value is None else value}" for key, value in keys)
            causes.append(f"the partition {named}" + f", with {counted(n_total, 'basket')}" * has_counts)
        threshold = f"a threshold of {counted(min_n, 'basket')}" if has_counts else "the threshold"
        causes.append(f"{threshold}, which leaves {counted(frequent, 'frequent item')}")
        if length >= _MANY:
            longest = (
                f"the {'sequence' if task.is_timed else 'basket'} {key}"
                if job.statement.group_by
                else "a row"
            )
            sharing = f", while the {min_n:,} longest share {shared:,}" * (shared >= _MANY and min_n > 1)
            causes.append(f"{longest}, with {length:,} of those{sharing}")
        if n_total >= _MANY and has_counts:
            common = work.advice(
                REFUSAL.common_items(items=items, part=part, share=_COMMON, most=_SHOWN_ITEMS)
            )
            if common:
                count, labels = counted(common[0][1], "item"), ", ".join(str(label) for label, _ in common)
                causes.append(f"{count} in {_COMMON:.0%} of the baskets or more, such as {labels}")
        refusal.args = ("\n  - ".join([f"{refusal}{_HEADING}", *causes]),)


def _with_ways_that_fit(text: str, job: Job) -> str:
    timing, futile = job.statement.timing, [CONDENSE] if job.condensation else []
    if job.condensation == Condensation.MAXIMAL or (job.query.limit is not None and not job.query.order):
        futile.append(TAKE_THE_TOP)
    if job.condensation and timing and (timing.max_gap or timing.is_consecutive):
        why = "leave out MAX GAP or CONSECUTIVE, under which all the frequent sequences are listed first"
        text = text.replace(BOUND_THE_SIZE, why)
    return "\n".join(line for line in text.split("\n") if line.removeprefix("  - ") not in futile)
