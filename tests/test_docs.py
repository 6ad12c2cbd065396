"""Runs the examples in the README and the docs, a page at a time, in a scratch folder with examples/ in it.

A page's sql and python blocks share a connection, which Python knows as `db`. Of a sh block, the commands
that start with `minesql` run. A comment on the line above a block changes that:

    <!-- test: error -->             the block must fail
    <!-- test: skip why -->          it isn't run
    <!-- test: needs data plotly --> it needs the public data, postgres, spark or a Python module

`<!-- test page: needs ... -->` says the same of a whole page.

A text block straight after one of those blocks is what that prints. `...` stands for any text that is left
out or varies, and a table's last line, which counts its rows, may be left out.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import unavailable

import minesql
from minesql.display.text import as_text

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- test: ([^\n]*?) *-->\s*)?^```(\w*)[^\n]*\n(.*?)^```", re.MULTILINE | re.DOTALL)
OUTPUT = re.compile(r"\s*^```text\n(.*?)^```", re.MULTILINE | re.DOTALL)


def provide(needs, request, monkeypatch, namespace):
    for need in needs:
        if need == "data":
            request.getfixturevalue("shared_data")
        elif need == "postgres":
            monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("postgres_url"))
        elif need == "spark":
            namespace["spark"] = request.getfixturevalue("spark")
        elif not find_spec(need.replace("-", "_")):
            unavailable(f"{need} isn't installed")


def minesql_commands(script):
    command = ""
    for line in script.splitlines(keepends=True):
        if command or re.match(r"minesql\b", line):
            command += line
            try:
                shlex.split(command, comments=True)
            except ValueError:  # inside quotes
                continue
            if not line.endswith("\\\n"):
                yield command
                command = ""
    assert not command, f"A quote is never closed in: {command}"


def run(language, code, place, namespace):
    """What the block prints."""
    if language == "sql":
        return as_text(namespace["db"].sql(code), max_rows=None)
    printed = io.StringIO()
    if language == "python":
        with redirect_stdout(printed):
            exec(compile(code, place, "exec"), namespace)
    else:
        for command in minesql_commands(code):
            shell = ["bash", "-o", "pipefail", "-c", command]
            done = subprocess.run(shell, input="SELECT 1", capture_output=True, text=True, timeout=300)
            assert "Traceback" not in done.stderr, done.stderr
            if done.returncode:
                raise minesql.Error(f"{command}{done.stderr}")
            printed.write(done.stdout)
    return printed.getvalue()


def is_shown_by(printed, shown):
    pattern = ".*".join(map(re.escape, shown.strip().split("...")))
    return bool(re.fullmatch(pattern + r"(\n\([\d,]+ rows?\))?", printed.strip(), re.DOTALL))


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [("n\n-\n1\n2", True), ("n\n-\n1\n...", True), ("n\n-\n1", False), ("n\n-\n1\n3", False)],
)
def test_an_output_is_whole_unless_it_says_so(shown, is_right):
    assert is_shown_by("n\n-\n1\n2\n(2 rows)", shown) == is_right


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, request, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    text = page.read_text(encoding="utf-8")
    skipped = []
    with minesql.connect() as db:
        namespace = {"db": db, "minesql": minesql}
        for needs in re.findall(r"<!-- test page: needs (.*?) *-->", text):
            provide(needs.split(), request, monkeypatch, namespace)
        for block in BLOCK.finditer(text):
            marker, language, code = block.groups()
            verb, *words = (marker or "run").replace(",", " ").split()
            place = f"{page.name}, line {text.count(chr(10), 0, block.start(3))}"
            assert verb in ("run", "error", "skip", "needs"), f"Unknown marker at {place}"
            if language not in ("sql", "python", "sh") or verb == "skip":
                continue
            try:
                provide(words if verb == "needs" else [], request, monkeypatch, namespace)
                if verb == "error":
                    with pytest.raises(minesql.Error):
                        run(language, code, place, namespace)
                else:
                    printed = run(language, code, place, namespace)
                    if output := OUTPUT.match(text, block.end()):
                        assert is_shown_by(printed, output[1]), f"It prints:\n{printed[:3000]}"
            except pytest.skip.Exception as skip:
                skipped.append(f"{place}: {skip.msg}")
            except (Exception, pytest.fail.Exception) as failure:
                failure.add_note(f"In the block at {place}")
                raise
    if skipped:
        pytest.skip(f"The other blocks passed. {'; '.join(skipped)}")


@pytest.mark.parametrize("page", [*PAGES, ROOT / "examples" / "README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []
