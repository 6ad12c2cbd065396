"""The example dbt project builds. dbt pins many packages, so MINESQL_DBT may name one elsewhere."""

import os
import shutil
import subprocess
from pathlib import Path

import duckdb
from support import unavailable


def test_the_example_model_finds_a_planted_rule(tmp_path):
    dbt = os.environ.get("MINESQL_DBT") or shutil.which("dbt")
    if not dbt:
        unavailable("dbt-duckdb isn't on the PATH, and MINESQL_DBT doesn't name it")
    project = shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path / "examples") / "dbt"
    done = subprocess.run([dbt, "run"], cwd=project, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    with duckdb.connect(project / "shop.duckdb") as built:
        assert (["salsa"],) in built.sql("SELECT consequent FROM product_rules").fetchall()
