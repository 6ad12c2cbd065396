"""SESSIONS, CONSECUTIVE, the columns of a funnel and next steps: worked cases, combinations and refusals."""

from datetime import datetime, timedelta

import pyarrow as pa
import pytest
from support import events, records, step_rows, table

import minesql
from minesql import DataError, StatementError
from minesql.display.content import Dictionary

SOURCE = "OF item FROM log GROUP BY visitor SEQUENCE BY moment"
NESTED = pa.list_(pa.list_(pa.string()))


@pytest.fixture
def log(db):
    def load(*sequences):
        db.register("log", events(*sequences))
        return db

    return load


def counts(result):
    """n by pattern, written as in `ab c`."""
    return {" ".join(map("".join, row["elements"])): row["n"] for row in records(result)}


def test_a_pause_of_just_the_gap_stays_in_the_session(log):
    db = log("a@0 b@30 a@61 b@62", "a@5")
    result = db.sql(
        "MINE ITEMSETS OF item FROM log GROUP BY visitor, SESSIONS(moment, 30) AS began "
        "HAVING n >= 2 AND size = 2 RETURNING n_total, baskets"
    )
    [(total, baskets)] = result.fetchall()
    assert (total, list(baskets)) == (3, [{"visitor": 1, "began": 0}, {"visitor": 1, "began": 61}])


def test_sessions_are_cut_after_where_and_need_no_other_key(log):
    db = log("a@0 x@2", "b@4")
    statement = (
        "MINE ITEMSETS OF item FROM log {} GROUP BY SESSIONS(moment, 2) HAVING n >= 1 RETURNING n_total"
    )
    assert db.sql(statement.format("")).fetchall()[0] == (1,)
    assert db.sql(statement.format("WHERE item <> 'x'")).fetchall()[0] == (2,)


@pytest.mark.parametrize(
    ("kind", "rest", "expected"),
    [
        ("RULES", "HAVING n >= 2 RETURNING n, n_antecedent ORDER BY n_antecedent", [(2, 2), (2, 3)]),
        (
            "NEGATIVE PATTERNS",
            "HAVING side_n >= 1 AND lift <= 0 AND size = 2 RETURNING n_total",
            [(4,), (4,)],
        ),
        ("DEVIATIONS", "TARGET count(*) HAVING n >= 3 RETURNING n, round(mean * 3, 6)", [(3, 5)]),
        ("ITEMSETS", "VALUE moment HAVING n >= 2 AND size = 2 RETURNING total_value", [(22,)]),
        ("ITEMSETS", "COMPARE min(moment) > 5 HAVING n >= 3 RETURNING n_test, n_control", [(1, 2)]),
    ],
)
def test_sessions_go_with_every_kind(log, kind, rest, expected):
    db = log("a@0 b@1 a@10 b@11 c@20", "a@0")
    assert (
        db.sql(f"MINE {kind} OF item FROM log GROUP BY visitor, SESSIONS(moment, 3) {rest}").fetchall()
        == expected
    )


def test_sessions_may_have_another_time_than_the_sequence(db):
    rows = [
        (1, 1, 2, "b"),
        (1, 1, 1, "a"),
        (1, 9, 1, "a"),
        (1, 9, 3, "b"),
        (1, None, 2, "x"),
        (1, 9, None, "y"),
    ]
    db.register("log", table(rows, visitor=int, day=int, step=int, item=str))
    with pytest.warns(minesql.Notice, match="Left out 2 rows"):
        result = db.sql(
            "MINE SEQUENCES OF item FROM log GROUP BY visitor, SESSIONS(day, 1) SEQUENCE BY step CONSECUTIVE "
            "HAVING n >= 1"
        )
    assert counts(result) == {"a": 2, "b": 2, "a b": 2}


def test_the_new_words_are_not_reserved(db):
    db.register("log", table([(1, 1, "a"), (1, 2, "b")], sessions=int, consecutive=int, funnel=str))
    for time in (
        "consecutive",
        "0 + consecutive",
        "consecutive CONSECUTIVE",
        "consecutive MAX GAP 1 CONSECUTIVE",
    ):
        result = db.sql(
            f"MINE SEQUENCES OF funnel FROM log GROUP BY sessions SEQUENCE BY {time} HAVING n >= 1"
        )
        assert counts(result)["a b"] == 1


def test_the_quick_search_takes_paths_and_leaves_long_ones_to_the_general_search(log):
    db = log(*[" ".join("ab" * 20)] * 2)
    assert step_rows(
        db.sql(f"MINE SEQUENCES {SOURCE} CONSECUTIVE HAVING n >= 2 AND size <= 3"), "search/paths.numbered"
    ) == [2, 2]
    lengths = [row["length"] for row in records(db.sql(f"MINE SEQUENCES {SOURCE} CONSECUTIVE HAVING n >= 2"))]
    assert lengths == sorted([*range(1, 41), *range(1, 40)])


def test_an_element_of_a_path_never_holds_an_item_and_its_ancestor(warehouse):
    rows = [(visitor, *row) for visitor in (1, 2) for row in [(1, "x", "a"), (2, "y", "b")]]
    warehouse.load("log", table(rows, visitor=int, moment=int, part=str, page=str))
    statement = (
        "MINE SEQUENCES OF ROLLUP(part, page) FROM log GROUP BY visitor SEQUENCE BY moment CONSECUTIVE "
        "HAVING n >= 2"
    )
    quick = warehouse.sql(statement)
    assert step_rows(quick, "search/paths.numbered")[0] == 4
    assert quick.fetchall() == warehouse.sql(f"{statement} OPTIONS (strategy = 'gsp')").fetchall()


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("HAVING n >= 2 AND length = 2 RETURNING baskets", [([1, 3],)]),
        (
            "COMPARE visitor = 1 HAVING n >= 2 AND length = 2 RETURNING n_test, n_control, funnel",
            [(1, 1, [3, 2])],
        ),
        ("COMPARE visitor < 3 HAVING support_test >= 1 RETURNING n_test, length", [(2, 1), (2, 1)]),
        ("VALUE 10 HAVING n >= 2 AND length = 2 RETURNING basket_value, median_span", [(40, 1.5)]),
        ("HAVING n >= 2 RETURNING funnel ORDER BY size DESC DIVERSE OVERLAP 0.6 LIMIT 5", [([3, 2],)]),
    ],
)
def test_paths_combine_with_other_clauses(log, rest, expected):
    db = log("a b", "a x b", "a@1 b@3")
    rows = db.sql(f"MINE SEQUENCES {SOURCE} CONSECUTIVE {rest}").fetchall()
    assert [
        tuple(list(cell) if isinstance(cell, tuple) else cell for cell in row) for row in rows
    ] == expected


def test_only_a_contiguous_part_of_a_path_counts_for_improvement(log):
    db = log("a b c", "a c", "a b", "b c")
    result = db.sql(
        f"MINE SEQUENCES {SOURCE} CONSECUTIVE COMPARE visitor <= 2 "
        "HAVING n >= 1 AND size = 3 RETURNING improvement"
    )
    assert result.fetchall() == [(pytest.approx(1 - 2 / 3),)]


def test_the_columns_serve_conditions_and_order(warehouse):
    start = datetime(2026, 1, 1)
    rows = [(1, 0, "a"), (1, 50, "b"), (1, 51, "c"), (2, 0, "a"), (2, 1, "c"), (3, 0, "a")]
    timed = [(visitor, start + timedelta(hours=hours), item) for visitor, hours, item in rows]
    warehouse.load("log", table(timed, visitor=int, moment=pa.timestamp("us"), item=str))
    result = warehouse.sql(
        f"""MINE SEQUENTIAL RULES {SOURCE}
        HAVING n >= 1 AND median_span > INTERVAL 1 DAY AND median_gaps[1] <= INTERVAL 50 HOUR
            AND len(funnel) = 2
        RETURNING funnel[-1] / funnel[1] AS kept, median_span, followed ORDER BY follow_rate DESC"""
    )
    assert result.fetchall() == [(2 / 3, timedelta(hours=26), 2), (1 / 3, timedelta(hours=50), 1)]
    assert len(step_rows(result, "search/matches.slots")) == 1


def test_a_funnel_has_true_counts_where_the_search_dropped_sequences(log):
    db = log("a b c", "a b", "a b", "a")
    result = db.sql(
        f"MINE SEQUENCES {SOURCE} "
        "HAVING n >= 1 AND size <= 3 AND ('c' IN items AND size = 3 OR 'c' IN items AND funnel[1] > 9) "
        "RETURNING funnel"
    )
    assert [list(funnel) for (funnel,) in result.fetchall()] == [[4, 3, 1]]


def test_a_funnel_goes_with_a_width(log):
    db = log("a@1 b@2 c@9", "a@1 b@2")
    result = db.sql(
        f"MINE SEQUENCES {SOURCE} ELEMENT WIDTH 1 HAVING n >= 1 AND size = 3 AND length = 2 RETURNING funnel"
    )
    assert [list(funnel) for (funnel,) in result.fetchall()] == [[2, 1]]


def test_under_a_width_any_item_of_the_last_element_may_be_last(log):
    db = log("a@1 b@2", "b@1 a@2", "a@1 b@2 x@3", "a@1 b@5")
    db.register(
        "typed", table([([["a", "b"]], [["c"]], 1.0)], antecedent=NESTED, consequent=NESTED, confidence=float)
    )
    result = db.sql(f"RECOMMEND 1 USING typed {SOURCE} ELEMENT WIDTH 2 RETURNING visitor, item")
    assert result.fetchall() == [(1, "c"), (2, "c")]


def test_saved_rules_give_the_next_step_by_their_follow_rate(warehouse):
    warehouse.load("log", events("a b a c a c", "a b", "b a", "c a b a"))
    warehouse.save(
        "steps",
        f"MINE SEQUENTIAL RULES {SOURCE} CONSECUTIVE HAVING n >= 1 AND size <= 3 RETURNING *, follow_rate",
    )
    result = warehouse.sql(
        f"RECOMMEND 1 USING steps {SOURCE} CONSECUTIVE RETURNING visitor, item, len(antecedent) "
        "ORDER BY len(antecedent) DESC, follow_rate DESC"
    )
    assert result.fetchall() == [(1, "a", 2), (2, "a", 2), (3, "c", 2), (4, "c", 2)]


def test_explain_and_compile(log):
    db = log("a b a@9 b@10", "a x b")
    db.sql("CREATE TABLE clicks AS FROM log")
    statement = """MINE SEQUENTIAL RULES OF item FROM clicks GROUP BY visitor, SESSIONS(moment, 3)
        SEQUENCE BY moment CONSECUTIVE MAX SPAN 5 HAVING n >= 1 AND size <= 3
        RETURNING elements, funnel, median_gaps, follow_lift"""
    plan = str(db.sql(f"EXPLAIN {statement}"))
    assert "paths: counts" in plan
    assert "patterns/funnels.follows" in plan
    db.engine.run(minesql.compile(f"CREATE TABLE compiled AS {statement}", database=db))
    assert sorted(db.sql("FROM compiled").fetchall()) == sorted(db.sql(statement).fetchall())


def test_the_functions_take_sessions_and_paths():
    start = datetime(2026, 1, 1)
    rows = [(1, start + timedelta(minutes=at), item) for at, item in enumerate("axb")]
    rows += [(1, start + timedelta(hours=5, minutes=at), item) for at, item in enumerate("ab")]
    data = table(rows, visitor=int, moment=pa.timestamp("us"), item=str)
    given = {"basket": "visitor", "item": "item", "time": "moment", "session_gap": timedelta(minutes=30)}
    assert counts(minesql.sequences(data, min_count=1, consecutive=True, **given))["a b"] == 1
    assert counts(minesql.sequences(data, min_count=1, **given))["a b"] == 2
    assert len(minesql.sequential_rules(data, min_count=2, consecutive=True, **given)) == 0
    assert [row["n_total"] for row in records(minesql.rules(data, min_count=2, **given))] == [2, 2]
    for lacking in ("time", "session_gap"):
        with pytest.raises(StatementError, match="session_gap and time go together"):
            minesql.itemsets(data, min_count=1, **{**given, lacking: None})


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(moment)", "takes a time and a gap"),
        (
            "MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(moment, 1), SESSIONS(moment, 2)",
            "one key of GROUP BY",
        ),
        ("MINE ITEMSETS OF item FROM log PARTITION BY SESSIONS(moment, 1)", "one key of GROUP BY"),
        (
            "MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(item, 1)",
            "SESSIONS needs times that are numbers",
        ),
        ("MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(moment, -1)", "zero or more"),
        (
            "MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(moment, INTERVAL 1 DAY)",
            r"as in SESSIONS\(moment, 7\)",
        ),
        ("MINE ITEMSETS OF item FROM log GROUP BY SESSIONS(moment, visitor)", "must be a constant"),
        (f"MINE SEQUENCES {SOURCE} CONSECUTIVE ELEMENT WIDTH 1", "doesn't go with CONSECUTIVE"),
        (f"MINE SEQUENCES {SOURCE} ELEMENT WIDTH 1 RETURNING median_span", "doesn't go with ELEMENT WIDTH"),
        (
            f"MINE SEQUENTIAL RULES {SOURCE} ELEMENT WIDTH 1 RETURNING followed",
            "doesn't go with ELEMENT WIDTH",
        ),
        (f"MINE SEQUENCES {SOURCE} RETURNING follow_rate", "goes with SEQUENTIAL RULES"),
        (
            f"MINE SEQUENCES {SOURCE} > 1 HAVING n >= 1 RETURNING median_gaps",
            "median_gaps needs times that are",
        ),
        ("RECOMMEND 1 USING steps OF item FROM log GROUP BY visitor", "needs SEQUENCE BY"),
        (f"RECOMMEND 1 USING rules {SOURCE}", "SEQUENCE BY goes with SEQUENTIAL RULES"),
    ],
)
def test_refusals(log, statement, message):
    db = log("a b")
    if statement.startswith("RECOMMEND"):
        db.sql(f"CREATE TABLE steps AS MINE SEQUENTIAL RULES {SOURCE} HAVING n >= 1")
        db.sql("CREATE TABLE rules AS MINE RULES OF item FROM log GROUP BY visitor HAVING n >= 1")
    with pytest.raises(StatementError, match=message):
        db.sql(statement)


@pytest.mark.parametrize(
    "clauses",
    [
        "visitor, SESSIONS({}, 1) SEQUENCE BY moment HAVING n >= 1",
        "visitor SEQUENCE BY {} CONSECUTIVE MAX GAP 1 HAVING n >= 1",
        "visitor SEQUENCE BY {} CONSECUTIVE HAVING n >= 1 RETURNING median_span",
    ],
)
def test_an_infinite_time_has_no_gap(log, clauses):
    with pytest.raises(DataError, match="no gap can be measured"):
        log("a b").sql(f"MINE SEQUENCES OF item FROM log GROUP BY {clauses.format('1 / (moment - 1.0)')}")


def test_durations_are_readable_and_sort_by_length(db, tmp_path):
    seconds = {"a": 0, "b": 71.5, "c": 2 * 86_400 + 3_600, "d": 10 * 86_400}
    rows = [(1, datetime(2026, 1, 1) + timedelta(seconds=at), item) for item, at in seconds.items()]
    db.register("log", table(rows, visitor=int, moment=pa.timestamp("us"), item=str))
    result = db.sql(
        "MINE SEQUENCES OF item FROM log GROUP BY visitor, SESSIONS(moment, INTERVAL 9 DAY) "
        "SEQUENCE BY moment "
        "HAVING n >= 1 AND size = 2 AND 'a' IN items RETURNING elements, median_gaps, median_span"
    )
    lengths = [timedelta(seconds=seconds[item]) for item in "bcd"]
    frame = result.df()
    assert frame["median_span"].dt.total_seconds().tolist() == [seconds[item] for item in "bcd"]
    assert frame["median_gaps"].tolist() == [(length,) for length in lengths]
    assert all(text in str(result) for text in ("[1m 11.5s]", "2d 1h", "10d"))
    result.write(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "until a long pause starts another" in page
    order = Dictionary()
    assert [order.code(length) for length in lengths] == order.ranks()


def test_two_keys_of_one_name_are_both_in_baskets(db):
    source = "FROM (VALUES (1, 'a', 1), (2, 'a', 1)) AS t (b, item, k) GROUP BY b, SESSIONS(k, 1) AS b"
    found = db.sql(f"MINE ITEMSETS OF item {source} HAVING n >= 1 RETURNING baskets")
    assert found.fetchall() == [([{"b": 1, "b_1": 1}, {"b": 2, "b_1": 1}],)]


def test_a_median_of_decimal_times_meets_its_own_value(db):
    source = "FROM (VALUES (1, 'a', 0.0), (1, 'b', 0.1), (2, 'a', 0.0), (2, 'b', 0.2)) AS t (b, item, k)"
    having = "HAVING n >= 1 AND size = 2 AND median_span <= 0.15 RETURNING median_span"
    assert db.sql(f"MINE SEQUENCES OF item {source} GROUP BY b SEQUENCE BY k {having}").fetchall() == [
        (0.15,)
    ]
