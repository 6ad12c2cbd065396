"""Hypothesis strategies for tiny data sets, and for the clauses to mine them with."""

from dataclasses import dataclass
from random import Random

from hypothesis import strategies as st
from oracle import expressions as sql
from oracle.items import Catalog
from oracle.itemsets import Baskets
from oracle.patterns import subsets
from oracle.sequences import Sequences, Timing
from support import table

ITEMSET_STRATEGIES = ["auto", "words", "masks", "apriori", "fpgrowth", "partition"]
SEQUENCE_STRATEGIES = ["auto", "gsp", "postfilter"]

# The later ones sort differently by code point, by locale and as numbers, or need quoting.
ALPHABETS = [list("abcdef"), ["b", "B", "é", "it's", "10", "9"], [2, 10, -1, 0, 2**40, 7]]
DEPARTMENTS = ["food", "toys", "wine"]

# Rows are made untidy by a seed rather than by draws, so that Hypothesis spends its examples on the patterns.
seeds = st.integers(0, 2**16)


def options(strategies):
    """An OPTIONS clause, which must never change an answer."""
    template = "OPTIONS (strategy = '{}', pushdown = {})"
    return st.builds(template.format, st.sampled_from(strategies), st.sampled_from(["true", "true", "false"]))


def subsets_of(items):
    """Any subset, the larger ones more often: they make for deeper searches."""
    return st.sampled_from([set(found) for found in reversed(subsets(items)) for _ in range(len(found) + 1)])


def keyed(contents, min_size, max_size):
    return st.lists(contents, min_size=min_size, max_size=max_size).map(
        lambda found: dict(enumerate(found, 1))
    )


@st.composite
def catalogs(draw, min_items, max_items):
    """Items with a price and a department. What is safe to push down depends on signs and NULLs."""
    items = draw(st.sampled_from(ALPHABETS))[: draw(st.integers(min_items, max_items))]
    prices = draw(st.sampled_from([[1, 2, 3, 5, 8], [0, 1, 4, 6], [2, -3, 0, 5, -1], [-1, -4, 0]]))
    missing = draw(st.sampled_from([[], [None]]))
    attributes = st.fixed_dictionaries(
        {"price": st.sampled_from(prices + missing * 2), "department": st.sampled_from(DEPARTMENTS + missing)}
    )
    return Catalog({item: draw(attributes) for item in items})


def _untidy_table(rows, catalog, seed, **keys):
    """Rows of (*keys, item) with the items' attributes, shuffled, among rows that must change nothing."""
    random = Random(seed)
    facts = {item: (known["price"], known["department"]) for item, known in catalog.attributes.items()}
    lines = [(*row, *facts.get(row[-1], (None, None))) for row in rows]
    if seed % 2:
        repeated, unpriced, keyless = (random.choice(lines) for _ in range(3))
        lines += [repeated, (*unpriced[:-2], None, None), (None, *keyless[1:])]
    random.shuffle(lines)
    item_type = type(next(iter(catalog.attributes)))
    return table(lines, **keys, item=item_type, price=int, department=str)


@dataclass(frozen=True)
class Shop:
    """Baskets, as the table sales(basket, item, price, department)."""

    contents: dict
    catalog: Catalog
    seed: int
    source = "OF item FROM sales GROUP BY basket"

    @property
    def data(self):
        return Baskets(self.contents, self.catalog)

    @property
    def tables(self):
        rows = [(key, item) for key, items in self.contents.items() for item in sorted(items) or [None]]
        return {"sales": _untidy_table(rows, self.catalog, self.seed, basket=int)}


@st.composite
def shops(draw, max_items=6):
    catalog = draw(catalogs(4, max_items))
    return Shop(draw(keyed(subsets_of(catalog.attributes), 5, 12)), catalog, draw(seeds))


@st.composite
def wide_shops(draw):
    """A few common items among many rare ones, in numbers on both sides of what a 64-bit word holds."""
    seed = draw(seeds)
    random = Random(seed)
    rare = range(3, 3 + draw(st.sampled_from([61, 62, 63, 64, 90])))
    contents = {
        key: {item for item in range(3) if random.random() < 0.8} | set(random.sample(rare, 2))
        for key in range(draw(st.sampled_from([63, 64, 65, 127, 300])))
    }
    attributes = {item: {"price": item % 7, "department": DEPARTMENTS[item % 3]} for item in range(rare.stop)}
    return Shop(contents, Catalog(attributes), seed)


@st.composite
def timings(draw):
    choices = {"min_gap": (0, 2), "max_gap": (1, 4), "max_span": (1, 6), "width": (0, 2)}
    given = {name: draw(st.integers(*bounds)) for name, bounds in choices.items() if draw(st.booleans())}
    # Keep the clauses consistent with each other: an engine may refuse those that aren't.
    for name in {"max_gap", "max_span"} & set(given):
        given[name] = max(given[name], given.get("min_gap", 0) + 1, given.get("width", 0))
    return Timing(**given)


def timing_clauses(timing, duration=str):
    words = {"min_gap": "MIN GAP", "max_gap": "MAX GAP", "max_span": "MAX SPAN", "width": "ELEMENT WIDTH"}
    given = {name: value for name, value in vars(timing).items() if value != getattr(Timing(), name)}
    return "".join(f" {words[name]} {duration(value)}" for name, value in given.items())


@dataclass(frozen=True)
class Site:
    """Sequences, as the table visits(visitor, moment, item, price, department)."""

    contents: dict
    catalog: Catalog
    seed: int
    timing: Timing

    @property
    def source(self):
        return f"OF item FROM visits GROUP BY visitor SEQUENCE BY moment{timing_clauses(self.timing)}"

    @property
    def data(self):
        return Sequences(self.contents, self.timing, self.catalog)

    @property
    def tables(self):
        rows = [
            (key, *event) for key, found in self.contents.items() for event in sorted(found) or [(0, None)]
        ]
        return {"visits": _untidy_table(rows, self.catalog, self.seed, visitor=int, moment=int)}


def event_sets(items, max_events=7):
    """Events close enough in time to tie and to meet every timing bound. One set in ten is empty."""
    events = st.lists(st.tuples(st.integers(-1, 6), st.sampled_from(items)), min_size=3, max_size=max_events)
    return st.builds(lambda found, die: set(found) if die < 9 else set(), events, st.integers(0, 9))


@st.composite
def sites(draw, timing=None):
    catalog = draw(catalogs(2, 4))
    contents = draw(keyed(event_sets(list(catalog.attributes)), 3, 7))
    return Site(contents, catalog, draw(seeds), timing or draw(timings()))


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
