"""Notices and errors on standard error, and the exit status."""

import re
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from minesql.errors import Error, Notice

FAILED = 1
INTERRUPTED = 128 + signal.SIGINT
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(text: str) -> None:
    """Messages quote the data, which must not be able to drive the terminal."""
    click.echo(_CONTROL_CHARACTERS.sub(lambda found: repr(found[0])[1:-1], text), file=sys.stderr)


def tell_failure(failure: Exception) -> None:
    notes = [f"Notice: {note}" for note in getattr(failure, "__notes__", ())]
    tell("\n".join([*notes, f"Error: {failure}"]))


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Also makes a request to terminate unwind like Ctrl-C, so that no working file is left behind."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", Notice)
            warnings.showwarning = lambda message, *_, **__: tell(f"Notice: {message}")
            yield
    except BrokenPipeError:
        raise  # click ends quietly
    except (Error, OSError) as failure:
        tell_failure(failure)
        sys.exit(FAILED)
    except KeyboardInterrupt:
        tell("Interrupted.")
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGTERM, previous)
