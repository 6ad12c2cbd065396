from itertools import product
from pathlib import Path

import pytest

from minesql.display.cells import member
from minesql.display.labels import labelled, side_label


@pytest.mark.parametrize(
    ("columns", "header", "cell"),
    [
        ("['brie', 'red wine'] AS items", "items", "brie, red wine"),
        ("[['home'], ['a', 'b'], ['cart']] AS elements", "elements", "home -> a, b -> cart"),
        ("['a', 'b'] AS antecedent, ['c'] AS consequent", "antecedent => consequent", "a, b => c"),
        ("[['a'], ['b']] AS antecedent, [['c']] AS consequent", "antecedent => consequent", "a -> b => c"),
        ("['a'] AS antecedent, ['c'] AS consequent, 2 AS expected", "antecedent vs consequent", "a vs c"),
        ("['c'] AS consequent, ['a'] AS antecedent", "antecedent => consequent", "a => c"),
        ("'a' AS antecedent, 'c' AS consequent", "antecedent", "a"),
        ("[3, 2] AS funnel", "funnel", "[3, 2]"),
    ],
)
def test_tables_for_people_show_labels(db, columns, header, cell):
    result = db.sql(f"SELECT {columns}")
    names, _, first, _ = repr(result).splitlines()
    assert (names.split("  ")[0], first.split("  ")[0]) == (header, cell)
    assert f">{cell.replace('>', '&gt;')}<" in result._repr_html_()


def test_other_columns_keep_their_values(db):
    result = db.sql("SELECT 1 AS store, ['a'] AS antecedent, 3 AS n, ['b'] AS consequent, [7] AS baskets")
    names, convert = labelled(result)
    assert names == ["store", "antecedent => consequent", "n", "baskets"]
    assert convert(result.fetchall()[0]) == (1, "a => b", 3, [7])


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("age=[21,35)", "age=[21,35)"),
        ("baker's", "baker's"),
        ("vsop", "vsop"),
        ("salt,pepper", "'salt,pepper'"),
        ("'tis", "'''tis'"),
        ("cats vs dogs", "'cats vs dogs'"),
        ("a ->", "'a ->'"),
        ("a\nb", r"'a'\n'b'"),
    ],
)
def test_an_item_is_quoted_only_if_it_could_be_misread(item, text):
    assert member(item) == text


def test_the_documented_rule_for_quoting_holds_in_sql(db):
    page = (Path(__file__).parents[2] / "docs" / "display.md").read_text(encoding="utf-8")
    [rule] = [line for line in page.splitlines() if line.startswith("^$|")]
    items = ["".join(parts) for parts in product(["", "a", " ", ",", "'", "->", "vs", ")", "NULL"], repeat=3)]
    found = db.sql(
        "SELECT item, regexp_matches(item, $rule) FROM unnest($items) AS t(item)",
        {"rule": rule, "items": items},
    )
    assert found.fetchall() == [(item, member(item) != item) for item in items]


def test_two_patterns_never_share_a_label():
    pieces = ["", "a", " ", ",", "'", "->", "=>", ")", "\n", r"\n"]
    items = sorted({"".join(parts) for parts in product(pieces, repeat=2)} | {"a, a", "a -> a", "a => a"})
    labels = [side_label([item]) for item in items]
    for one, other in product(items, repeat=2):
        labels += [side_label([one, other]), side_label([[one], [other]])]
        labels.append(f"{side_label([one])} => {side_label([other])}")
    assert len(set(labels)) == len(labels)
