"""Runs blocking calls on another thread, since Python sees Ctrl-C only between calls.

KeyboardInterrupt may be raised between any two lines of the waiting thread. A future's locks don't survive
that, so this uses only flags and the primitives that are written in C.
"""

from __future__ import annotations

import os
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Generic, TypeVar

T = TypeVar("T")


class _Call(Generic[T]):
    value: T

    def __init__(self, function: Callable[[], T]) -> None:
        self.function = function
        self.failure: BaseException | None = None
        self.is_queued = self.is_running = self.is_done = self.is_abandoned = False
        self.finished = threading.Lock()
        self.finished.acquire()

    def run(self) -> None:
        self.is_running = True  # set before the other flag is read, as the waiter does the other way round
        try:
            if not self.is_abandoned:
                self.value = self.function()
        except BaseException as failure:
            self.failure = failure
        finally:
            self.is_running, self.is_done = False, True
            self.finished.release()


class Worker:
    def __init__(self, interrupt: Callable[[], None]) -> None:
        """`interrupt` asks the call that is running to end."""
        self._interrupt = interrupt
        self._runs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._runs,), name="minesql", daemon=True)
        self._thread.start()
        self._process = os.getpid()
        self.stop = weakref.finalize(self, self._runs.put, None)
        self.stop.atexit = False  # the user's own exit handlers may still have calls to make

    def call(self, function: Callable[[], T], *, tidies: bool = False) -> T:
        """However it ends, the function is no longer running. One that `tidies` up isn't cut short."""
        # A finalizer may call from the worker itself, after it was stopped, or in a fork that lacks it.
        if threading.get_ident() == self._thread.ident or not self.stop.alive or os.getpid() != self._process:
            return function()
        call = _Call(function)
        try:
            self._runs.put(call.run)
            call.is_queued = True
            # An endless wait would miss Ctrl-C on Windows, and once Polars has set its handler.
            while not call.finished.acquire(timeout=0.05):
                pass
        finally:
            call.is_abandoned = not tidies
            while call.is_running or (tidies and call.is_queued and not call.is_done):
                with suppress(KeyboardInterrupt):
                    if not tidies:
                        self._interrupt()
                    time.sleep(0.002)
        if call.failure:
            raise call.failure
        return call.value


def _serve(runs: SimpleQueue[Callable[[], None] | None]) -> None:
    while run := runs.get():
        run()
        del run  # or it would keep its connection alive
