import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from minesql.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def sales(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_text("order_id,product\n1,tea\n1,jam\n2,tea\n2,jam\n3,tea\n4,ham\n")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*arguments, stdin="", terminal=False):
        stream = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        stream.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
