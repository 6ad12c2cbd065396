"""What a benchmark is made of: jobs, and the contenders that answer them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from benchmarks.datasets import Dataset

PRODUCT = "minesql"
PEERS = "fastest peer"
AS_DF = "its df()"  # the same search, so it checks no answer


@dataclass(frozen=True)
class Call:
    """A function in `benchmarks.routes`, given by name so that only the process that runs it imports it."""

    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def load(self) -> Callable[..., Any]:
        module, function = self.name.split(".")
        target = getattr(import_module(f"benchmarks.routes.{module}"), function)
        return lambda *given: target(*given, **self.arguments)


@dataclass(frozen=True)
class Contender:
    name: str
    route: Call  # timed: from what the session yields to a data frame
    group: str = PEERS  # minesql is compared with the fastest contender of each group
    session: Call = field(default_factory=lambda: Call("sessions.database"))  # not timed
    dataset: Dataset | None = None  # in place of the job's
    same_answer: bool = True  # false for a yardstick that answers another question
    least_runs: int = 1  # a JVM's first run is mostly compilation
    patience: float | None = None  # stopped at this multiple of minesql's time


@dataclass(frozen=True)
class Job:
    name: str
    dataset: Dataset
    columns: tuple[str, ...]  # those that the answers must agree on
    contenders: tuple[Contender, ...]  # minesql first; in each group, the likely fastest first
    patterns: int | None = None  # the published size of the answer
    time_limit: float = 60
    shared_session: bool = False  # one process, and so one server, for all contenders
    runs: int | None = None  # in place of --repeat
    sweep: str | None = None  # names a series of jobs at falling thresholds, which ends at a refusal
