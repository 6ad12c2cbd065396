"""The seam between Python and SQL: each step declares its inputs, and each call gives them."""

import ast
import re
from pathlib import Path

import pytest
from jinja2 import meta, nodes

from minesql.engines.registry import DIALECTS
from minesql.engines.templates import environment

ROOT = Path(__file__).parents[2]
QUERIES = ROOT / "queries"
JINJA = environment("duckdb")
FILES = {
    path.relative_to(QUERIES).with_suffix("").as_posix(): path.read_text() for path in QUERIES.rglob("*.sql")
}
TREES = {name: JINJA.parse(text) for name, text in FILES.items()}
MODULES = {path: ast.parse(path.read_text()) for path in (ROOT / "minesql").rglob("*.py")}


def macros(file):
    return {macro.name: macro for macro in TREES[file].body if isinstance(macro, nodes.Macro)}


def parameters(macro):
    """All of them, and those without a default."""
    names = [argument.name for argument in macro.args]
    return set(names), set(names[: len(names) - len(macro.defaults)])


def sql_files(path):
    """The file behind each SqlFile that a module defines or imports."""
    found = {}
    for node in MODULES[path].body:
        if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("SqlFile("):
            found[node.targets[0].id] = node.value.args[0].value
        elif isinstance(node, ast.ImportFrom) and (
            wanted := [n.name for n in node.names if n.name.isupper()]
        ):
            source = ROOT.joinpath(*node.module.split(".")).with_suffix(".py")
            theirs = sql_files(source) if source in MODULES else {}
            found |= {name: theirs[name] for name in wanted if name in theirs}
    return found


def calls():
    for path, module in MODULES.items():
        files = sql_files(path)
        called = {id(node.func): node for node in ast.walk(module) if isinstance(node, ast.Call)}
        for node in ast.walk(module):
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.value, ast.Name)
                and node.value.id in files
            ):
                yield (
                    f"{path.relative_to(ROOT)}:{node.lineno}",
                    files[node.value.id],
                    node.attr,
                    called.get(id(node)),
                )


CALLS = list(calls())


def test_each_call_fits_its_step():
    assert len(CALLS) > 200
    for place, file, name, call in CALLS:
        assert name in macros(file), f"{place}: {file}.sql has no step {name}"
        assert call and not call.args, f"{place}: call it, with keywords only"
        given = {keyword.arg for keyword in call.keywords}
        allowed, required = parameters(macros(file)[name])
        assert required <= given <= allowed, f"{place}: {name} takes {sorted(allowed)}"


def test_each_step_is_called_and_says_what_its_rows_are():
    called = {(file, name) for _, file, name, _ in CALLS}
    sources = "\n".join([*FILES.values(), *(path.read_text() for path in MODULES)])
    for file in {file for file, _ in called}:
        for name in macros(file):
            is_step = (file, name) in called
            assert is_step or re.search(rf"(?<!macro )\b{name}\(|\.{name}\b", sources), (
                f"{file}.{name} is unused"
            )
            assert not is_step or f"#}}\n{{% macro {name}(" in FILES[file], f"{file}.{name} has no comment"


@pytest.mark.parametrize("file", sorted(FILES))
def test_a_file_is_macros_with_declared_inputs(file):
    tree = TREES[file]
    assert FILES[file].startswith("{#")
    assert not "".join(
        data.data for top in tree.body if isinstance(top, nodes.Output) for data in top.nodes
    ).strip()
    assert not any(
        node.with_context for node in tree.find_all((nodes.Import, nodes.FromImport, nodes.Include))
    )
    assigned = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    assert meta.find_undeclared_variables(tree) - assigned <= {"sql"}
    if not file.startswith(("engines/", "codings/")) and file not in ("expressions", "script"):
        files = [file, *(f"engines/{name}/{file}" for name in DIALECTS)]
        for name, macro in macros(file).items():
            versions = [macros(each)[name] for each in files if each in FILES and name in macros(each)]
            read = {
                node.name for each in versions for node in each.find_all(nodes.Name) if node.ctx == "load"
            }
            assert parameters(macro)[0] <= read, f"{name} ignores a parameter"


def test_an_engine_overrides_a_macro_with_the_same_parameters():
    overrides = [file for file in FILES if file.startswith("engines/") and file.split("/", 2)[2] in FILES]
    assert {file.split("/")[1] for file in overrides} == set(DIALECTS)
    for file in overrides:
        defaults = macros(file.split("/", 2)[2])
        for name, macro in macros(file).items():
            assert name.startswith("_") or parameters(macro) == parameters(defaults[name]), f"{file}.{name}"
