import math
from collections import Counter

import pytest
from findings import COMPARED, FUNNELS, RULES, STATEMENTS
from support import baskets, events, records

import minesql
from minesql.display import plots
from minesql.display.pictures import styles
from minesql.display.source import Outline
from minesql.language.statement import Kind


@pytest.mark.parametrize("kind", Kind)
def test_every_style_draws_mined_filtered_and_empty_results(shop, kind):
    mined = shop.sql(STATEMENTS[kind])
    selected = shop.sql(f"SELECT * FROM ({STATEMENTS[kind]})")
    empty = shop.sql(STATEMENTS[kind].replace("HAVING", "HAVING n_total < 0 AND"))
    for style in styles(Outline(mined)):
        figure, noun = mined.plot(style, top=3), Outline(mined).noun
        assert figure.layout.title.text.startswith(f"The first 3 of {len(mined)} {noun}s, by ")
        if kind != Kind.DEVIATIONS:  # which are ranked anew
            assert selected.plot(style, top=3).data == figure.data
        assert empty.plot(style).layout.title.text == f"0 {noun}s"


def test_a_scatter_holds_every_rule(shop):
    rules = shop.sql(RULES)
    figure = rules.plot()
    [dots] = figure.data
    spots = Counter((rule["support"], rule["confidence"]) for rule in records(rules))
    assert sorted(zip(dots.x, dots.y, strict=True)) == sorted(spots)
    for x, y, size, text in zip(dots.x, dots.y, dots.marker.size, dots.hovertext, strict=True):
        assert (spots[x, y] > 1) == (size > 7) == (f"and {spots[x, y] - 1} more" in text)
    assert max(spots.values()) > 1
    assert figure.layout.title.text == f"{len(rules)} rules"


def test_a_matrix_puts_each_rule_in_its_row_and_column(shop):
    rules = shop.sql(RULES)
    figure = rules.plot("matrix", top=10, title="Spring")
    [squares], rows, columns = figure.data, figure.layout.yaxis.ticktext, figure.layout.xaxis.ticktext
    assert [(rows[y], columns[x]) for x, y in zip(squares.x, squares.y, strict=True)] == [
        (", ".join(antecedent), ", ".join(consequent)) for antecedent, consequent, *_ in rules.head(10)
    ]
    assert figure.layout.title.text == f"Spring (the first 10 of {len(rules)} rules, by lift (highest first))"


def test_a_network_runs_from_the_antecedent_to_the_consequent(db):
    rule = db.sql("SELECT ['a', 'b'] AS antecedent, ['c'] AS consequent, 3 AS n")
    lines, dots, words = rule.plot("network").data
    names = dict(zip(zip(words.x, words.y, strict=True), words.text, strict=True))
    names[dots.x[0], dots.y[0]] = "rule"
    path = [names.get(place) for place in zip(lines.x, lines.y, strict=True)]
    assert path == ["a", "rule", None, "b", "rule", None, "c", "rule", None]
    assert (words.x, len(set(words.y))) == ((0, 0, 1), 3)


def test_each_sequence_is_a_ribbon_as_wide_as_its_count(db):
    db.register("visits", events("p q p", "p q"))
    found = db.sql("MINE SEQUENCES OF item FROM visits GROUP BY visitor SEQUENCE BY moment HAVING n >= 1")
    figure = found.plot()
    names, link = figure.data[0].node.label, figure.data[0].link
    steps = [(names[a] + names[b], n) for a, b, n in zip(link.source, link.target, link.value, strict=True)]
    assert sorted(steps) == [("pp", 1), ("pq", 1), ("pq", 2), ("qp", 1), ("qp", 1)]
    assert figure.layout.title.text == "4 of 6 sequential patterns"
    assert "Only those with several steps" in figure.layout.title.subtitle.text


def test_an_interval_is_the_difference_give_or_take_two_standard_errors(db):
    figure = db.sql("""
        FROM (VALUES (['a'], 5.0, 12.0, 9, 12.0, 16), (['b'], 1.0, NULL, 1, 12.0, 12))
          AS t(antecedent, difference, stddev, n, stddev_rest, n_rest)
    """).plot()
    assert figure.data[0].x == (5,)
    assert figure.data[0].error_x.array == pytest.approx([1.959964 * 5])
    assert figure.layout.title.text == "1 of 2 deviations"


def test_deviations_are_ranked_by_their_difference_and_their_colours_explained(shop):
    found = shop.sql(STATEMENTS[Kind.DEVIATIONS])
    figure = found.plot(top=3)
    largest = sorted(abs(row["difference"]) for row in records(found))[-3:]
    assert sorted(abs(x) for trace in figure.data for x in trace.x) == largest
    assert figure.layout.title.text.endswith("by difference (largest first)")
    assert [trace.name for trace in figure.data] == ["above the others", "below the others"]


def test_the_result_own_interval_and_test_decide_a_colour(db):
    [trace] = (
        db.sql("""
        SELECT ['a'] AS antecedent, 5 AS difference, 4 AS difference_low, 7 AS difference_high, 0.2 AS q_value
    """)
        .plot()
        .data
    )
    assert (trace.name, trace.error_x.arrayminus, trace.error_x.array) == ("could be chance", (1,), (2,))


def test_a_comparison_sets_test_against_control(db):
    control, test = db.sql(COMPARED).plot().data
    assert (test.name, test.x) == ("Support, test", (0.3, 0.05))
    assert (control.name, control.x) == ("Support, control", (0.1, 0.2))
    assert db.sql(COMPARED).plot(x="n").data[1].x == (60, 10)


def test_a_flow_with_funnels_shows_the_drop_off(db):
    [bars] = db.sql(FUNNELS).plot().data
    assert bars.text[:3] == ("1,000", "600 (40% drop off)", "150 (75% drop off)")


def test_partitions_take_turns(shop):
    figure = shop.sql(RULES.replace("GROUP", "PARTITION BY store GROUP").replace("40", "10")).plot(
        "bars", top=6
    )
    stores = [name.partition(":")[0].removeprefix("store ") for name in figure.layout.yaxis.ticktext]
    assert stores == ["Harbour", "Harbour", "Hillside", "Hillside", "Station", "Station"]
    assert figure.layout.title.text.endswith("from each store in turn")


def test_a_leading_column_is_not_taken_for_a_partition(shop):
    statement = RULES.replace("ORDER", "RETURNING MIN(item_label) AS least, * ORDER")
    assert shop.sql(statement).plot("bars").layout.yaxis.ticktext[0] == "baguette, red wine =&gt; brie"


def test_a_long_label_keeps_its_consequent(db):
    rule = db.sql("SELECT [repeat('a', 200)] AS antecedent, ['milk'] AS consequent, 3 AS n")
    assert rule.plot("bars").layout.yaxis.ticktext[0].endswith("a… =&gt; milk")


def test_infinite_and_null_measures_are_drawn_or_owned_up_to(db):
    rules = db.sql("""
        SELECT ['a'] AS antecedent, ['b'] AS consequent, unnest([0.1, 0.2, 0.3, 0.4]) AS support,
          0.5 AS confidence, unnest([1, 2, 'inf'::DOUBLE, NULL]) AS conviction
    """)
    colors = rules.plot(color="conviction").data[0].marker.color
    assert [color for color in colors if not isinstance(color, str)] == [1, 2, 2]
    figure = rules.plot(y="conviction")
    assert all(map(math.isfinite, figure.data[0].y))
    assert figure.layout.title.text == "2 of 4 rules"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "netwrk"}, "Did you mean network"),
        ({"style": "flow"}, "The styles for RULES are"),
        ({"top": 0}, "whole number"),
        ({"top": "5"}, "whole number"),
        ({"colour": "lift"}, "Did you mean color"),
        ({"color": "leverage"}, "RETURNING"),
        ({"x": "antecedent"}, "doesn't hold numbers"),
    ],
)
def test_bad_options_are_explained(db, options, message):
    db.register("sales", baskets("ab"))
    with pytest.raises(minesql.Error, match=message):
        db.sql("MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1").plot(**options)


def test_what_cannot_be_drawn_is_refused(db):
    with pytest.raises(minesql.Error, match="no patterns to draw"):
        db.sql("SELECT 1").plot()


def test_a_missing_extra_is_named(db, monkeypatch):
    monkeypatch.setattr(plots, "find_spec", lambda name: None)
    with pytest.raises(minesql.Error, match=r"\[plot\]"):
        db.sql("SELECT ['a'] AS items, 1 AS n").plot()
