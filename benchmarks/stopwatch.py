"""Lets a route mark its call to the miner, to be reported apart from getting rows in and out."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

laps: list[float] = []


@contextmanager
def mining() -> Iterator[None]:
    start = perf_counter()
    yield
    laps.append(perf_counter() - start)
