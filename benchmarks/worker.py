"""The process in which a contender runs, and the handle that watches its time and memory."""

import gc
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import warnings
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from time import perf_counter, sleep
from typing import Any

import psutil

from benchmarks import stopwatch
from benchmarks.answer import REFUSED, Answer, digest
from benchmarks.suites import SUITES
from minesql import TooManyPatternsError

# Forking from a server that has imported the common libraries saves half a second for each contender.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__])
WATCH_INTERVAL = 0.2
SHUTDOWN_SECONDS = 3


class OverLimit(Exception):
    """The contender took too much time or memory."""

    def __init__(self, limit: str, seconds: float = 0) -> None:
        super().__init__(limit)
        self.seconds = seconds


class Failed(Exception):
    """The contender raised an error, or its process died."""


@dataclass(frozen=True)
class Run:
    seconds: float
    mining: float | None
    peak_bytes: int


class Server:
    """Lives in the child process; `Worker.ask` calls its methods."""

    def __init__(self, suite: str, job: int, sessions: ExitStack) -> None:
        self.job = SUITES[suite][job]
        self.sessions = sessions
        self.source: Any = None

    def prepare(self, position: int) -> None:
        contender = self.job.contenders[position]
        self.route = contender.route.load()
        self.columns = self.job.columns if contender.same_answer else ()
        if self.source is None:
            path = (contender.dataset or self.job.dataset).path
            self.source = self.sessions.enter_context(contender.session.load()(path))

    def run(self) -> Run:
        self.frame = None
        stopwatch.laps.clear()
        gc.collect()
        gc.disable()  # as timeit does: collections would tax the peers that return Python tuples
        start = perf_counter()
        try:
            self.frame = self.route(self.source)
        except TooManyPatternsError:
            if not self.job.sweep and self.job.patterns != REFUSED:
                raise
        seconds = perf_counter() - start
        gc.enable()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, sum(stopwatch.laps) or None, peak)

    def digest(self) -> object:
        return Answer(REFUSED, 0, ()) if self.frame is None else digest(self.frame, self.columns)


def _serve(pipe: Connection, suite: str, job: int, scratch: str) -> None:
    os.chdir(scratch)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # standard output is for the report
    warnings.simplefilter("ignore")
    gc.freeze()
    with ExitStack() as sessions, suppress(EOFError, KeyboardInterrupt):
        server = Server(suite, job, sessions)
        while True:
            method, *arguments = pipe.recv()
            try:
                pipe.send(getattr(server, method)(*arguments))
            except Exception as error:
                pipe.send(Failed(f"{type(error).__name__}: {error}"))


def _is_alive(process: psutil.Process) -> bool:
    try:
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


class Worker:
    """A child process with a scratch folder as its working directory."""

    def __init__(self, suite: str, job: int, memory_cap: int) -> None:
        self.memory_cap = memory_cap
        self.peak_bytes = 0
        self.scratch = tempfile.TemporaryDirectory(prefix="minesql-benchmark-")
        self.pipe, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=_serve, args=(theirs, suite, job, self.scratch.name))
        self.process.start()
        theirs.close()

    def ask(self, method: str, *arguments: object, seconds: float) -> Any:
        self.pipe.send((method, *arguments))
        deadline = perf_counter() + seconds
        while not self.pipe.poll(WATCH_INTERVAL):
            self.peak_bytes = max(self.peak_bytes, self._memory())
            if self.peak_bytes > self.memory_cap:
                raise OverLimit(f"in {self.memory_cap / 1e9:g} GB")
            if perf_counter() > deadline:
                raise OverLimit(f"in {seconds:.1f} s", seconds)
        try:
            reply = self.pipe.recv()
        except EOFError:
            raise Failed("its process died") from None
        if isinstance(reply, Failed):
            raise reply
        return reply

    def stop(self) -> None:
        family = self._family()
        servers = family[1:]
        for process in servers:  # interrupted first, so that PostgreSQL frees its shared memory
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
        deadline = perf_counter() + SHUTDOWN_SECONDS
        while any(map(_is_alive, servers)) and perf_counter() < deadline:
            sleep(0.02)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.join()
        self.pipe.close()
        self.scratch.cleanup()

    def _family(self) -> list[psutil.Process]:
        """The worker and what it started, such as a JVM or a database server."""
        try:
            root = psutil.Process(self.process.pid)
            return [root, *root.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def _memory(self) -> int:
        total = 0
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total
