"""Shows on a terminal which step is running."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from minesql.connection import Connection

_QUIET_SECONDS = 0.5  # a shorter job shows nothing, and doesn't pay for importing rich
_REFRESH_SECONDS = 0.1


@contextmanager
def showing_progress(db: Connection) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    steps: list[str] = []
    finished = threading.Event()
    display = threading.Thread(target=_display, args=(steps, finished), daemon=True)
    previous, db.on_step = db.on_step, steps.append
    display.start()
    try:
        yield
    finally:
        db.on_step = previous
        finished.set()
        display.join()


def _display(steps: list[str], finished: threading.Event) -> None:
    started = time.monotonic()
    if finished.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    # How many steps a search takes is known only at its end, so the bar pulses.
    columns = BarColumn(bar_width=20), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("", total=None)
        while not finished.is_set():
            step = f"step {len(steps)}: {steps[-1]}" if steps else "running"
            progress.update(task, description=f"{time.monotonic() - started:.0f} s, {step}")
            finished.wait(_REFRESH_SECONDS)
