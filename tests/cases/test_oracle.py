"""The oracle itself gives the known answers, agrees with SciPy, and reads conditions as DuckDB does."""

from fractions import Fraction

import duckdb
import pytest
import textbook
from clauses import item_aggregates, rule_conditions, trees
from generators import shops
from hypothesis import given
from hypothesis import strategies as st
from oracle.amounts import deviations, min_apriori
from oracle.expressions import explained_by_ancestor
from oracle.items import Catalog
from oracle.itemsets import Baskets, is_superset, itemsets
from oracle.measures import add_q_values
from oracle.patterns import closed, maximal
from oracle.rules import offers, rule, rules
from oracle.sequences import Sequences, is_supersequence, sequence
from scipy import stats
from support import assert_same_rows, parse_baskets, parse_sequences, table


def data(shorthand, edges=()):
    return Baskets(parse_baskets(shorthand), Catalog(edges=frozenset(edges)))


def counts(patterns):
    return {"".join(pattern["items"]): pattern["n"] for pattern in patterns}


def elements(shorthand):
    return [list(word) for word in shorthand.split()]


def test_frequent_closed_and_maximal():
    found = itemsets(data("ab a ac"))
    assert counts(found) == {"a": 3, "b": 1, "c": 1, "ab": 1, "ac": 1}
    assert counts(closed(found, is_superset)) == {"a": 3, "ab": 1, "ac": 1}
    assert counts(maximal(found, is_superset)) == {"ab": 1, "ac": 1}


def test_long_consequents():
    assert [len(rules(data("abc abc"), most)) for most in (1, 2)] == [9, 12]


def test_measures():
    x_to_y = rule(["x"], ["y"], data(textbook.MEASURED_BASKETS))
    found = {name: float(x_to_y[name]) for name in textbook.MEASURES_OF_X_TO_Y}
    assert found == pytest.approx(textbook.MEASURES_OF_X_TO_Y, abs=1e-6)
    assert rule(["b"], ["a"], data("ab a"))["conviction"] is None
    assert rule(["a", "b"], ["c"], data("abc ab ac a d"))["improvement"] == 0


def test_p_and_q_values_agree_with_scipy():
    family = rules(data("abc*5 ab*3 ad*2 cd*4 b d*6"))
    add_q_values(family)
    p_values = [
        stats.hypergeom.sf(r["n"] - 1, r["n_total"], r["n_antecedent"], r["n_consequent"]) for r in family
    ]
    assert [float(r["p_value"]) for r in family] == pytest.approx(p_values)
    assert [float(r["q_value"]) for r in family] == pytest.approx(
        list(stats.false_discovery_control(p_values))
    )


def test_hierarchies():
    assert counts(itemsets(data("ab c a", [("a", "G"), ("b", "G")]))) == {
        "G": 2,
        "a": 2,
        "b": 1,
        "c": 1,
        "ab": 1,
    }
    specific = rule(["t"], ["w"], data(textbook.MILK_BASKETS, textbook.MILK_EDGES))
    assert [explained_by_ancestor(tolerance).value(specific) for tolerance in (0.1, 0.01)] == [True, False]


def test_deviations():
    people = dict(enumerate(textbook.AGES))
    segments = Baskets({key: {segment} - {None} for key, (segment, _) in people.items()})
    (group,) = deviations(segments, {key: age for key, (_, age) in people.items()}, delta=5)
    assert group["z"] == pytest.approx(3.11, abs=0.005)
    assert group["p_value"] == pytest.approx(
        2 * stats.t.sf(2 / (37.32 / 50 + 37.32 / 250) ** 0.5, 298), rel=1e-2
    )


def test_min_apriori():
    found = {
        tuple(pattern["items"]): float(pattern["support"]) for pattern in min_apriori(textbook.WORD_COUNTS)
    }
    assert {words: found[words] for words in textbook.WORD_SUPPORTS} == pytest.approx(textbook.WORD_SUPPORTS)


def test_recommendations():
    a_to_b = rule(["a"], ["b"], data("ab a"))
    assert [offers([a_to_b], set(cart)) for cart in ("a", "ab", "c")] == [{"b": Fraction(1, 2)}, {}, {}]


def test_sequence_counts():
    five = Sequences(parse_sequences(*textbook.FIVE_SEQUENCES))
    found = {pattern: five.n(elements(pattern)) for pattern in textbook.SOME_OF_THEIR_COUNTS}
    assert found == textbook.SOME_OF_THEIR_COUNTS


@pytest.mark.parametrize("case", textbook.CONTAINMENT)
def test_containment(case):
    shorthand, timing, contained = textbook.CONTAINMENT[case]
    one = Sequences(parse_sequences(shorthand), timing)
    assert {pattern: one.n(elements(pattern)) == 1 for pattern in contained} == contained


def test_one_pattern_within_another():
    one = Sequences(parse_sequences("ab c a"))
    whole = sequence(elements("ab c a"), one)
    found = [
        is_supersequence(whole, sequence(elements(part), one)) for part in ("a a", "b c", "c b", "a b", "ac")
    ]
    assert found == [True, True, False, False, False]


@given(shops(max_items=4, alphabet=["a", "it's", "B", "c"]), st.data())
def test_conditions_mean_what_they_mean_in_sql(shop, draws):
    found = rules(shop.data, max_consequent=2)
    expressions = draws.draw(
        st.lists(trees(rule_conditions(shop.catalog, found)) | item_aggregates(True), min_size=8, max_size=8)
    )
    of_rule = {"items": list[str], "antecedent": list[str], "consequent": list[str], "size": int}
    of_rule |= {
        "n_antecedent": int,
        "n_consequent": int,
        "confidence": float,
        "lift": float,
        "leverage": float,
    }
    of_item = {"price": int, "department": str, "item_side": str, "item_n": int, "item_support": float}

    def cells(row, types):
        return [float(row[name]) if kind is float else row[name] for name, kind in types.items()]

    rows = [(i, *cells(r, of_rule), *cells(m, of_item)) for i, r in enumerate(found) for m in r["members"]]
    selected = ", ".join(expression.sql for expression in expressions)
    with duckdb.connect() as connection:
        connection.register("members", table(rows, id=int, **of_rule, **of_item))
        query = f"SELECT {selected} FROM members GROUP BY id, {', '.join(of_rule)} ORDER BY id"
        actual = connection.execute(query).fetchall()
    assert_same_rows(actual, [tuple(expression.value(r) for expression in expressions) for r in found])
