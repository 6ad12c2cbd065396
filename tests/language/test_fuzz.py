"""Any text gives a result or a minesql.Error."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import baskets

import minesql
from minesql.language.script import find_embedded, split_script

EXAMPLES = 50 * settings().max_examples
SOUND = [
    "MINE RULES OF item FROM t WHERE basket > 0 GROUP BY basket MAX CONSEQUENT 2 HAVING n >= 1 AND 'a' IN "
    "items AND SUM ( item_n ) BETWEEN 1 AND 9 RETURNING * , lift AS l ORDER BY l DESC LIMIT 3",
    "WITH u AS ( FROM t ) SELECT * FROM ( MINE CLOSED ITEMSETS OF item FROM u PARTITION BY basket % 2 AS p "
    "GROUP BY basket HAVING support >= $x OPTIONS ( strategy = 'apriori' , max_patterns = 99 ) )",
    "EXPLAIN MINE SEQUENCES OF item FROM t GROUP BY item SEQUENCE BY basket MAX GAP 2 "
    "HAVING n >= 1 AND size <= 2",
    "MINE ITEMSETS OF BINS ( basket , 2 , 'width' ) , ROLLUP ( item , basket ) FROM t HAVING n >= 1 AND "
    "NOT MAX ( item_level ) FILTER ( WHERE item_n > 1 ) / 2 IN ( 1 , 2 )",
]
WORDS = sorted(
    {word for text in SOUND for word in text.split()} | set("; [ ] . - 0 1e999 NULL '' \"\" AS".split())
)


@st.composite
def damaged_statements(draw):
    words = draw(st.sampled_from(SOUND)).split()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(st.lists(st.sampled_from(WORDS), max_size=2))
    return " ".join(words)


@settings(max_examples=EXAMPLES)
@given(
    st.sampled_from(["", "MINE ", "MINE RULES OF ", "MINE RULES OF a FROM b HAVING "]), st.text(max_size=40)
)
def test_any_text_parses_or_is_refused(start, text):
    with suppress(minesql.StatementError):
        for statement in split_script(start + text, {}, "duckdb"):
            embedded = find_embedded(statement)
            assert embedded is None or embedded.statement.items


def test_a_damaged_statement_runs_or_is_refused(db):
    db.register("t", baskets("ab*2 ac b"))

    @settings(max_examples=EXAMPLES)
    @given(damaged_statements())
    def check(text):
        steps = []
        db.on_step = steps.append
        try:
            result = db.sql(text, {"x": 0.5})
        except minesql.EngineError as failure:
            # The database may refuse the user's own SQL, and nothing that minesql wrote.
            is_users = not steps or steps[-1] == "query" or steps[-1].startswith("items/source.snapshot")
            assert is_users or isinstance(failure, minesql.StatementError), steps[-1]
        except minesql.Error:
            pass
        else:
            assert len(result.fetchall()) == len(result)

    check()


@pytest.mark.parametrize("text", SOUND)
def test_the_undamaged_statements_run(db, text):
    db.register("t", baskets("ab*2 ac b"))
    assert db.sql(text, {"x": 0.5}).fetchall()
