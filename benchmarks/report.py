"""Turns outcomes into Markdown tables."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import geometric_mean

from benchmarks.job import PRODUCT, Job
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


def verdict(job: Job, outcome: Outcome, outcomes: list[Outcome]) -> str:
    """An answer agrees when at least half of the others are the same, so any dissent shows on some row."""
    if outcome.answer is None or not outcome.contender.same_answer:
        return ""
    if job.patterns not in (None, outcome.answer.patterns):
        return f"{DIFFERS} from the published {job.patterns:,}"
    votes = [
        outcome.answer.agrees_with(other.answer)
        for other in outcomes
        if other is not outcome and other.answer and other.contender.same_answer
    ]
    if not votes:
        return UNCHECKED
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
                f"{outcome.answer.patterns:,}",
                verdict(job, outcome, outcomes),
            ]
        )


def summary_rows(suite: str, results: Results) -> Iterator[str]:
    """One row per group. A job counts when minesql and one of the group finished it."""
    times: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for job, outcomes in results:
        for group in dict.fromkeys(each.contender.group for each in outcomes):
            if group != PRODUCT:
                times[group][job.name] = fastest(outcomes, PRODUCT), fastest(outcomes, group)
    for group, jobs in times.items():
        speeds = {
            name: theirs / ours for name, (ours, theirs) in jobs.items() if math.isfinite(ours + theirs)
        }
        if speeds:
            worst = min(speeds, key=lambda name: speeds[name])
            ours, theirs = jobs[worst]
            figures = [f"{len(speeds)} of {len(jobs)}", f"{geometric_mean(speeds.values()):.2f}x"]
            yield _row([suite, group, *figures, worst, f"{speeds[worst]:.2f}x", f"{ours - theirs:+.3f}"])


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _one_line(message: str) -> str:
    return " ".join(message.split()).replace("|", "\\|")[:200]
