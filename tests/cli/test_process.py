"""What only a real process shows: its imports, signals, pipes and terminal."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "minesql"]
ENDLESS = "SELECT sum(hash(a.range + b.range)) FROM range(10000000) a, range(10000000) b"


@pytest.mark.parametrize("format", ["table", "csv"])
def test_a_small_job_imports_nothing_heavy(format):
    statement = "MINE RULES OF product FROM 'sales.csv' GROUP BY order_id HAVING n >= 2"
    command = [sys.executable, "-X", "importtime", "-m", "minesql", "-c", statement, "--format", format]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "jam" in done.stdout
    assert not imported & {"pandas", "pyarrow", "numpy", "prompt_toolkit", "plotly", "fastexcel"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_shows_progress_and_an_interrupt_leaves_nothing(stop):
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "-c", ENDLESS, "-o", "r.csv"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # ignored in a background job
    )
    os.close(terminal)
    try:
        shown = b""
        while b"step 1: query" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(stop)
        assert process.wait(timeout=30) == 130
    finally:
        process.kill()
        os.close(screen)
    assert [path.name for path in Path().iterdir()] == ["sales.csv"]


def test_a_closed_pipe_is_no_error_message():
    command = [*COMMAND, "-c", "FROM range(1000000)", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"range\n"
        process.stdout.close()
        assert process.stderr.read() == b""
