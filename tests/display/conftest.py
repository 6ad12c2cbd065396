from pathlib import Path

import pytest
from support import table

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def shop(db):
    for name in ("sales", "customers"):
        db.sql(f"CREATE TABLE {name} AS FROM read_table($path)", {"path": str(EXAMPLES / f"{name}.csv")})
    return db


@pytest.fixture
def markup(db):
    """Items that look like markup, and the table `marked`, where each of three baskets holds them in turn."""
    items = [
        "</script><script>window.hit=1</script>",
        "<img src=x onerror=window.hit=1>",
        '<a href="x">link</a>',
        "<b>R&amp;D</b> $x$",
        "<!--",
    ]
    rows = [(basket, at, item) for basket in range(3) for at, item in enumerate(items)]
    db.register("marked", table(rows, basket=int, moment=int, item=str))
    return items
