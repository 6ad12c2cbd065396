"""Hypothesis strategies for tiny data sets, as tables for minesql and as plain Python for the oracle."""

from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from hypothesis import strategies as st
from oracle.items import Catalog, attribute_items, bin_name, path_label, rollup
from oracle.itemsets import Baskets
from oracle.patterns import subsets
from oracle.sequences import Sequences, Timing
from support import table

# The later ones sort differently by code point, by locale and as numbers, or need quoting.
ALPHABETS = [list("abcdef"), ["b", "B", "é", "it's", "10", "9"], [2, 10, -1, 0, 2**40, 7]]
DEPARTMENTS = ["food", "toys", "wine"]

# Rows are made untidy by a seed rather than by draws, so that Hypothesis spends its examples on the patterns.
seeds = st.integers(0, 2**16)


def subsets_of(items):
    """Any subset, the larger ones more often: they make for deeper searches."""
    return st.sampled_from([set(found) for found in reversed(subsets(items)) for _ in range(len(found) + 1)])


def keyed(contents, min_size, max_size):
    return st.lists(contents, min_size=min_size, max_size=max_size).map(
        lambda found: dict(enumerate(found, 1))
    )


@st.composite
def catalogs(draw, min_items, max_items, alphabet=None):
    """Items with a price and a department. What is safe to push down depends on signs and NULLs."""
    items = (alphabet or draw(st.sampled_from(ALPHABETS)))[: draw(st.integers(min_items, max_items))]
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
def shops(draw, max_items=6, alphabet=None):
    catalog = draw(catalogs(4, max_items, alphabet))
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
def sites(draw, timing=None, alphabet=None):
    catalog = draw(catalogs(2, 4, alphabet))
    contents = draw(keyed(event_sets(list(catalog.attributes)), 3, 7))
    return Site(contents, catalog, draw(seeds), timing or draw(timings()))


@dataclass(frozen=True)
class Hierarchy:
    """An item form with ancestors, and the values that a source row needs to give each of its items."""

    form: str
    catalog: Catalog
    values: dict  # item -> values of the columns
    columns: dict  # name -> type
    tables: dict

    def table(self, rows, **keys):
        """Rows of (*keys, item), in which None is no item."""
        blank = (None,) * len(self.columns)
        return table([(*row[:-1], *self.values.get(row[-1], blank)) for row in rows], **keys, **self.columns)


@st.composite
def rollups(draw):
    """The same two names stand under several parents and at every level. Some paths end early."""
    paths = [path for depth in (3, 2) for path in product("ab", repeat=depth)]
    paths = draw(st.lists(st.sampled_from(paths), min_size=3, max_size=4, unique=True))
    values = {path_label(path): (*path, None)[:3] for path in paths}
    columns = {"department": str, "category": str, "product": str}
    return Hierarchy("ROLLUP(department, category, product)", rollup(paths), values, columns, {})


@st.composite
def taxonomies(draw):
    """A graph without cycles. An item may have several parents or none, and inner nodes are sold too."""
    nodes = draw(st.sampled_from([list("GHdcba"), [30, 4, 100, 1, 2, 3]]))
    links = [(child, parent) for parent, child in combinations(nodes, 2)]
    edges = draw(st.lists(st.sampled_from(links), min_size=3, max_size=6, unique=True))
    kind = type(nodes[0])
    tables = {"taxonomy": table(edges, child=kind, parent=kind)}
    values = {node: (node,) for node in nodes[1:]}
    form = "item UNDER taxonomy(child, parent)"
    return Hierarchy(form, Catalog(edges=frozenset(edges)), values, {"item": kind}, tables)


AGE_CUTS, AGE_NAMES = [35, 65], ["young", "middle", "old"]
AGE_BINS = f"BINS(age, {AGE_CUTS}, {AGE_NAMES})"


@dataclass(frozen=True)
class Survey:
    """One basket a row, as the table people(person, browser, country, age, hours)."""

    people: dict  # key -> {column: value}

    @property
    def tables(self):
        rows = [(key, *row.values()) for key, row in self.people.items()]
        return {"people": table(rows, person=int, browser=str, country=str, age=int, hours=int)}

    def data(self, *names, given=None):
        """Baskets of these attributes, with age in AGE_BINS. Rows with a NULL `given` are left out."""
        contents = {}
        for key, row in self.people.items():
            binned = row | {"age": bin_name(row["age"], AGE_CUTS, AGE_NAMES)}
            if given is None or row[given] is not None:
                contents[key] = attribute_items({name: binned[name] for name in names})
        return Baskets(contents)


def surveys():
    # Browsers and countries share a value, and ages fall on and beside the cut points.
    choices = {
        "browser": ["x", "Y", "x", "Y", "it's", None],
        "country": ["x", "fr", "x", "fr", None],
        "age": [34, 35, 64, 65, -1, 90, None],
        "hours": [40, 0, 38, 45, 60, -5, 12, None],
    }
    answers = st.tuples(*map(st.sampled_from, choices.values()))
    return keyed(answers.map(lambda values: dict(zip(choices, values, strict=True))), 8, 16).map(Survey)


def crowd():
    """A larger table of people in three regions, for item forms whose cut points are fitted to the data."""
    random = Random(0)
    rows = []
    for person in range(90):
        region = person % 3
        browser = random.choices(["x", "y", "z", "w", None], [8, 5, 1 + 3 * region, 1, 1])[0]
        rows.append((person, region, browser, random.randint(18, 40 + 20 * region)))
    return table(rows, person=int, region=int, browser=str, age=int)


FITTED_FORMS = [
    "browser, BINS(age, 3)",
    "browser, BINS(age, 3, 'width')",
    "browser, BINS(age, 3, 'cluster')",
    "browser, RANGES(age, 4)",
    "LUMP(browser, 0.15), BINS(age, [30, 50])",
]
