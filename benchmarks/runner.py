"""Runs a job's contenders one after another, spending little time on those that can't win."""

import math
from dataclasses import dataclass, field

from benchmarks.answer import Answer
from benchmarks.job import PRODUCT, Contender, Job
from benchmarks.worker import Failed, OverLimit, Run, Worker

UNTIMED_LIMIT = 180  # seconds to open a session, or to digest an answer
REPEAT_BUDGET = 4  # seconds of runs after which a contender isn't repeated
WARM_UP_BUDGET = 60  # the same for a JVM's first run, which compilation can double
FAR_SLOWER = 1.7  # than its group's best: not repeated
HOPELESS = 3  # times its group's best: stopped
GRACE = 0.5  # seconds added to such limits, for a cold first run


@dataclass(frozen=True)
class Settings:
    repeat: int
    memory_cap: int


@dataclass
class Outcome:
    contender: Contender
    runs: list[Run] = field(default_factory=list)
    peak_bytes: int = 0
    answer: Answer | None = None
    stopped: OverLimit | None = None
    error: str | None = None

    @property
    def best(self) -> Run:
        return min(self.runs, key=lambda run: run.seconds)

    @property
    def seconds(self) -> float:
        return self.best.seconds if self.runs and not self.error else math.inf


def fastest(outcomes: list[Outcome], group: str) -> float:
    return min((each.seconds for each in outcomes if each.contender.group == group), default=math.inf)


def run_job(suite: str, index: int, job: Job, chosen: list[Contender], settings: Settings) -> list[Outcome]:
    outcomes: list[Outcome] = []
    worker = None
    try:
        for contender in chosen:
            worker = worker or Worker(suite, index, settings.memory_cap)
            outcome = _measure(worker, job, contender, outcomes, job.runs or settings.repeat)
            outcomes.append(outcome)
            if not job.shared_session or outcome.answer is None:
                worker.stop()
                worker = None
    finally:
        if worker:
            worker.stop()
    return outcomes


def _measure(worker: Worker, job: Job, contender: Contender, earlier: list[Outcome], repeat: int) -> Outcome:
    outcome = Outcome(contender)
    rival = fastest(earlier, contender.group)
    limit = _time_limit(job, contender, earlier)
    try:
        worker.ask("prepare", job.contenders.index(contender), seconds=UNTIMED_LIMIT)
        worker.peak_bytes = 0
        while len(outcome.runs) < repeat and _worth_running(outcome, rival):
            # One that has finished once is let finish again: noise shouldn't cost it its answer.
            run = worker.ask("run", seconds=2 * job.time_limit if outcome.runs else limit)
            outcome.runs.append(run)
            outcome.peak_bytes = max(worker.peak_bytes, run.peak_bytes)
        outcome.answer = worker.ask("digest", seconds=UNTIMED_LIMIT)
    except OverLimit as reached:
        outcome.stopped = reached
        outcome.runs.clear()
    except Failed as error:
        outcome.error = str(error)
    return outcome


def _time_limit(job: Job, contender: Contender, earlier: list[Outcome]) -> float:
    product = fastest(earlier, PRODUCT)
    if contender.patience and math.isfinite(product):
        limit = contender.patience * product
    else:
        limit = HOPELESS * contender.least_runs * fastest(earlier, contender.group)
    return min(job.time_limit, limit + GRACE)


def _worth_running(outcome: Outcome, rival: float) -> bool:
    spent = sum(run.seconds for run in outcome.runs)
    if len(outcome.runs) < outcome.contender.least_runs:
        return spent < WARM_UP_BUDGET
    return spent < REPEAT_BUDGET and outcome.seconds <= FAR_SLOWER * rival
