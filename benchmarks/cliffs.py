"""Finds the cliffs among a suite's results: slow refusals, and times that outgrow their answers."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.answer import REFUSED
from benchmarks.report import Results

SLOWEST_REFUSAL = 10  # seconds
STEEPEST_STEP = 5  # times the growth of the answer
NOTICEABLE = 1  # second; a quicker run counts as this long


def is_past_refusal(sweep: str | None, results: Results) -> bool:
    """Whether a higher threshold of this sweep has been refused, or has stalled."""
    return bool(sweep) and any(
        job.sweep == sweep and (not outcome.answer or outcome.answer.patterns == REFUSED)
        for job, outcomes in results
        for outcome in outcomes
    )


def cliffs(results: Results) -> Iterator[str]:
    runs = [
        (job, each.seconds, each.answer.patterns) for job, found in results for each in found if each.answer
    ]
    for job, seconds, patterns in runs:
        if patterns == REFUSED and seconds > SLOWEST_REFUSAL:
            yield f"{job.name}: refused only after {seconds:.1f} s"
    for (higher, before, fewer), (job, seconds, patterns) in pairwise(runs):
        if job.sweep and job.sweep == higher.sweep and patterns != REFUSED:
            slowdown, growth = seconds / max(before, NOTICEABLE), max(patterns / max(fewer, 1), 1)
            if slowdown > STEEPEST_STEP * growth:
                yield f"{job.name}: {slowdown:.1f} times as long for {growth:.1f} times the patterns"
