"""Turns outcomes into Markdown tables."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from benchmarks.answer import REFUSED
from benchmarks.job import AS_DF, PRODUCT, Job
from benchmarks.runner import Outcome, fastest

Results = list[tuple[Job, list[Outcome]]]

JOB_HEADER = (
    "| job | contender | seconds | speed | mining call | peak MB | patterns | answer |\n"
    "|---|---|--:|--:|--:|--:|--:|---|"
)
SUMMARY_HEADER = (
    "| suite | minesql against | jobs | speed, geometric mean | worst job | its speed | seconds lost |\n"
    "|---|---|--:|--:|---|--:|--:|"
)
AGREES, UNCHECKED, DIFFERS = "agrees", "unchecked", "DIFFERS"


@dataclass(frozen=True)
class Comparison:
    job: str
    ours: float
    theirs: float
    cut_short: bool = False

    @property
    def speed(self) -> float:
        return self.theirs / self.ours


def verdict(job: Job, outcome: Outcome, outcomes: list[Outcome]) -> str:
    """An answer agrees when at least half of the others are the same, so any dissent shows on some row."""
    if outcome.answer is None or not outcome.contender.same_answer:
        return ""
    if job.patterns not in (None, outcome.answer.patterns):
        return f"{DIFFERS} from the published {job.patterns:,}"
    others = [each for each in outcomes if each is not outcome and each.contender.same_answer]
    votes = [outcome.answer.agrees_with(other.answer) for other in others if other.answer]
    is_alone = all(each.contender.group in (PRODUCT, AS_DF) for each in outcomes if each.answer)
    if not votes or (is_alone and all(votes)):
        return UNCHECKED if job.patterns is None else AGREES
    return AGREES if 2 * sum(votes) >= len(votes) else DIFFERS


def is_faulty(job: Job, outcomes: list[Outcome]) -> bool:
    return any(
        each.error
        or (each.stopped and each.contender.group == PRODUCT)
        or DIFFERS in verdict(job, each, outcomes)
        for each in outcomes
    )


def job_rows(job: Job, outcomes: list[Outcome]) -> Iterator[str]:
    groups = [each.contender.group for each in outcomes if each.contender.group != PRODUCT]
    baseline = fastest(outcomes, groups[0]) if groups else math.inf
    for position, outcome in enumerate(outcomes):
        names = ["" if position else job.name, outcome.contender.name]
        if outcome.answer is None:
            problem = f"FAILED: {_one_line(outcome.error)}" if outcome.error else ""
            yield _row(
                [*names, f"did not finish {outcome.stopped}" * bool(outcome.stopped), *[""] * 4, problem]
            )
            continue
        yield _row(
            [
                *names,
                f"{outcome.seconds:.3f}",
                f"{baseline / outcome.seconds:.2f}x" if math.isfinite(baseline) else "",
                f"{outcome.best.mining:.3f}" if outcome.best.mining else "",
                f"{outcome.peak_bytes / 1e6:,.0f}",
                "refused" if outcome.answer.patterns == REFUSED else f"{outcome.answer.patterns:,}",
                verdict(job, outcome, outcomes),
            ]
        )


def summary_rows(suite: str, results: Results) -> Iterator[str]:
    """One row per group. Where the whole group ran out of time, its limit gives a least speed."""
    groups: dict[str, list[Comparison]] = defaultdict(list)
    for job, outcomes in results:
        for group in dict.fromkeys(each.contender.group for each in outcomes):
            if group != PRODUCT:
                groups[group].append(_compare(job, outcomes, group))
    for group, comparisons in groups.items():
        known = [each for each in comparisons if 0 < each.speed < math.inf]
        if not known:
            continue
        worst = min(known, key=lambda each: each.speed)
        mean = geometric_mean(each.speed for each in known)
        yield _row(
            [
                suite,
                group,
                f"{len(known)} of {len(comparisons)}",
                f"{'over ' * any(each.cut_short for each in known)}{mean:.2f}x",
                worst.job,
                f"{'over ' * worst.cut_short}{worst.speed:.2f}x",
                f"{worst.ours - worst.theirs:+.3f}",
            ]
        )


def _compare(job: Job, outcomes: list[Outcome], group: str) -> Comparison:
    ours, theirs = fastest(outcomes, PRODUCT), fastest(outcomes, group)
    limits = [each.stopped.seconds for each in outcomes if each.stopped and each.contender.group == group]
    if math.isinf(theirs) and limits:
        return Comparison(job.name, ours, min(limits), cut_short=True)
    return Comparison(job.name, ours, theirs)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _one_line(message: str) -> str:
    return " ".join(message.split()).replace("|", "\\|")[:200]
