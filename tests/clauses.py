"""Hypothesis strategies for thresholds, conditions and options."""

from generators import DEPARTMENTS
from hypothesis import strategies as st
from oracle import expressions as sql

ITEMSET_STRATEGIES = ["auto", "words", "masks", "apriori", "fpgrowth", "partition"]
SEQUENCE_STRATEGIES = ["auto", "gsp", "postfilter"]


def options(strategies):
    """An OPTIONS clause, which must never change an answer."""
    template = "OPTIONS (strategy = '{}', pushdown = {})"
    return st.builds(template.format, st.sampled_from(strategies), st.sampled_from(["true", "true", "false"]))


def thresholds(n="n", support="support"):
    """A least count or share, low enough to leave some patterns."""
    shares = st.sampled_from([0.1, 0.2, 0.25, 0.3, 0.4, 0.5])
    symbols = st.sampled_from([">=", ">=", ">"])
    return st.one_of(
        st.builds(sql.compare, st.just(n), st.just(">="), st.integers(1, 3)),
        st.builds(sql.compare, st.just(n), st.just(">"), st.integers(1, 2)),
        st.builds(sql.compare, st.just(support), symbols, shares),
    )


@st.composite
def item_thresholds(draw, groups):
    """A least support that depends on the pattern's items. `groups` draws a condition on one item."""
    shares = st.sampled_from([0.1, 0.25, 0.4, 0.6]).map(sql.literal)
    per_item = sql.case(draw(groups), draw(shares), draw(shares))
    return sql.binary(
        sql.column("support"), ">=", sql.aggregate(draw(st.sampled_from(["MIN", "MAX"])), per_item)
    )


def columns(*names):
    return st.sampled_from([sql.column(name) for name in names])


in_department = st.builds(
    sql.compare, st.just("department"), st.sampled_from(["=", "<>"]), st.sampled_from(DEPARTMENTS)
)
in_price_range = st.builds(sql.compare, st.just("price"), st.sampled_from(["<=", ">"]), st.integers(-1, 4))


def _sides(two_sided):
    return st.sampled_from([None, None, "antecedent", "consequent"] if two_sided else [None])


@st.composite
def item_aggregates(draw, two_sided=False):
    """A number computed from a pattern's items."""
    side, price = draw(_sides(two_sided)), sql.column("price")
    spread = sql.binary(sql.aggregate("MAX", price, side), "-", sql.aggregate("MIN", price, side))
    choices = [
        *(sql.aggregate(name, price, side) for name in ["SUM", "AVG", "MIN", "MAX", "SUM", "AVG", "COUNT"]),
        spread,
        sql.aggregate("COUNT", sql.column("department"), side, distinct=True),
        sql.aggregate("MAX", sql.column("item_support"), side),
        sql.aggregate("MIN", sql.column("item_n"), side),
    ]
    return draw(st.sampled_from(choices))


def item_tests(two_sided=False):
    """Whether any, or every, item of a pattern meets a condition."""
    names = st.sampled_from(["BOOL_OR", "BOOL_AND"])
    return st.builds(sql.aggregate, names, in_department | in_price_range, _sides(two_sided))


def memberships(items, item_lists):
    return st.builds(sql.holds, st.sampled_from(sorted(items)), item_lists)


@st.composite
def comparisons(draw, numbers, patterns):
    """A test of a number against values that it takes in these patterns, so that the bound bites."""
    number = draw(numbers)
    taken = {number.value(pattern) for pattern in patterns} - {None, float("inf")}
    rounded = sorted({round(float(value), 2) for value in taken}) or [1.0]
    bounds = st.sampled_from([int(value) if value.is_integer() else value for value in rounded])
    low, high = map(sql.literal, sorted([draw(bounds), draw(bounds)]))
    bound = draw(st.sampled_from([low, high]))
    symbol = draw(st.sampled_from(["<=", ">=", "<", ">"] * 2 + ["=", "<>"]))
    plain, flipped = sql.binary(number, symbol, bound), sql.binary(bound, sql.FLIPPED[symbol], number)
    rarer = [sql.between(number, low, high), sql.one_of(number, [low, high])]
    if any(number.value(pattern) is None for pattern in patterns):
        rarer.append(sql.is_null(number))
    return draw(st.sampled_from([plain] * 4 + [flipped] * 2 + rarer))


@st.composite
def trees(draw, leaves, max_leaves=4):
    """Two or more conditions joined by AND, OR and NOT."""

    def tree(n_leaves):
        if n_leaves == 1:
            node = draw(leaves)
        else:
            n_left = draw(st.integers(1, n_leaves - 1))
            node = sql.connective(tree(n_left), draw(st.sampled_from(["OR", "AND"])), tree(n_leaves - n_left))
        return sql.negation(node) if draw(st.sampled_from([False, False, True])) else node

    return tree(draw(st.integers(2, max_leaves)))


def item_conditions(catalog, patterns, two_sided=False):
    """One condition on a pattern's items, of any class that the planner knows."""
    return st.one_of(
        comparisons(item_aggregates(two_sided), patterns),
        comparisons(item_aggregates(two_sided) | columns("size"), patterns),
        item_tests(two_sided),
        memberships(catalog.attributes, columns("items")),
    )


def rule_conditions(catalog, patterns):
    """One condition on a rule's items, sides or rational measures, for which thresholds are exact."""
    sides = columns("antecedent", "consequent")
    measures = columns("confidence", "confidence", "lift", "leverage", "n_antecedent", "n_consequent")
    return st.one_of(
        item_conditions(catalog, patterns, two_sided=True),
        memberships(catalog.attributes, sides),
        comparisons(measures | sides.map(sql.length), patterns),
    )
