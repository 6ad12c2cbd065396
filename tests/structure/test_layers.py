"""Imports go one way, and only engines/ knows a dialect by name."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

from minesql.engines.registry import DIALECTS

ROOT = Path(__file__).parents[2]
# Each may import only those before it.
LAYERS = """
    errors engines language files planner items search patterns saved facts sieve mining explain
    frames display export result connection functions compiling magic cli __init__ __main__
""".split()
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in (ROOT / "minesql").rglob("*.py")
}


def imports(module):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("minesql"):
            for alias in node.names:
                tried = (f"{node.module}.{alias.name}", node.module, f"{node.module}.__init__")
                yield next(name for name in tried if name in MODULES)


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_a_layer_imports_only_those_below_it():
    assert [
        (module, other) for module in MODULES for other in imports(module) if layer(other) > layer(module)
    ] == []


def test_no_modules_import_each_other():
    order = TopologicalSorter({module: set(imports(module)) - {module} for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


def test_only_an_engines_own_folder_branches_on_its_name():
    name = rf"""['"]({"|".join(DIALECTS)})['"]"""
    branch = re.compile(rf"(==|!=|\bin|\bcase)\s*[(\[{{]?{name}|{name}\s*(==|!=|\bin\b|\bnot in\b|:)")
    paths = [*MODULES.values(), *(ROOT / "queries").rglob("*.sql")]
    outside = [path for path in paths if not any(f"/engines/{each}/" in path.as_posix() for each in DIALECTS)]
    assert [line for path in outside for line in path.read_text().splitlines() if branch.search(line)] == []
