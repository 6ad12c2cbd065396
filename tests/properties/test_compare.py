"""COMPARE gives each pattern's counts in the test and control groups, however the search is bounded."""

from dataclasses import dataclass, replace
from math import ceil, floor, inf

import pyarrow as pa
import pytest
from clauses import (
    ITEMSET_STRATEGIES,
    SEQUENCE_STRATEGIES,
    comparisons,
    item_conditions,
    options,
    rule_conditions,
    thresholds,
)
from generators import ALPHABETS, rollups, shops, sites, subsets_of, timings
from hypothesis import strategies as st
from jobs import Job, check_jobs
from oracle import expressions as sql
from oracle import results
from oracle.comparisons import compared, with_group_values
from oracle.itemsets import Baskets, is_superset, itemset, itemsets
from oracle.measures import add_q_values
from oracle.patterns import closed
from oracle.results import Selection, passing
from oracle.rules import rule, rules
from oracle.sequences import is_supersequence, sequence, sequences, sequential_rule, sequential_rules

COUNTS = "n n_test n_control support_test support_control"
CONTRASTS = "difference ratio p_value"
OF_RULES = f"antecedent consequent {COUNTS} confidence_test confidence_control {CONTRASTS}"
KINDS = {
    "itemsets": (replace(results.ITEMSETS, default_columns=f"items {COUNTS} {CONTRASTS}"), itemsets),
    "rules": (replace(results.RULES, default_columns=OF_RULES), rules),
    "sequences": (replace(results.SEQUENCES, default_columns=f"elements {COUNTS} {CONTRASTS}"), sequences),
    "sequential_rules": (replace(results.SEQUENTIAL_RULES, default_columns=OF_RULES), sequential_rules),
}
DIFFERENCE = sql.column("difference")
GAP = sql.Expression("abs(difference)", lambda row: row["difference"] and abs(row["difference"]))
DEFAULT_ORDER = [(sql.column("p_value"), "ASC"), (GAP, "DESC")]
VALUES = "value_test value_control value_difference unexpected_difference"
MOVE = sql.column("value_difference")
MOVED = sql.Expression("abs(value_difference)", lambda row: abs(row["value_difference"]))
INTERVAL = [sql.column("difference_low"), sql.column("difference_high")]


@dataclass(frozen=True)
class Part:
    """A shop or a site, with True, False or None for each of its baskets."""

    source: object
    groups: dict

    @property
    def is_test(self):
        return {key: group for key, group in self.groups.items() if group is not None}

    @property
    def data(self):
        return replace(self.source, contents={key: self.source.contents[key] for key in self.is_test}).data

    @property
    def table(self):
        (rows,) = self.source.tables.values()
        groups = [self.groups.get(key) for key in rows.column(0).to_pylist()]
        return rows.append_column("later", pa.array(groups, pa.bool_()))

    def valued(self, mine):
        rows = list(zip(*(self.table[column].to_pylist() for column in (0, "item", "price")), strict=True))
        is_whole = hasattr(self.source, "timing")
        return [with_group_values(found, rows, self.is_test, is_whole) for found in self.patterns(mine)]

    def patterns(self, mine):
        data, timing = self.data, getattr(self.source, "timing", None)
        contiguous = bool(timing) and timing.max_gap != inf
        return [compared(found, data, self.is_test, contiguous=contiguous) for found in mine(data)]


@st.composite
def partitions(draw, name, most=3):
    """Both groups are in the first partition. A later one may lack either."""
    alphabet, parts = draw(st.sampled_from(ALPHABETS)), []
    each = sites(draw(timings()), alphabet) if "sequen" in name else shops(5, alphabet)
    for index in range(draw(st.integers(1, most))):
        source = draw(each)
        choices = [[True, False], [True, False, False, False, None], [True, True, True, False]]
        labels = st.sampled_from(draw(st.sampled_from(choices + [[True], [False]] * bool(index))))
        groups = {key: draw(labels) for key in source.contents}
        parts.append(Part(source, groups | ({1: groups[1] or False} if index else {1: True, 2: False})))
    return parts


def group_thresholds():
    one = st.sampled_from(["test", "control"]).flatmap(lambda it: thresholds(f"n_{it}", f"support_{it}"))
    other = one | thresholds() | st.just(sql.compare("n_control", ">=", 0))
    return one | st.builds(sql.connective, one, st.sampled_from(["OR", "OR", "AND"]), other)


def comparison_job(draw, parts, selection, patterns, prefix="", action=None):
    """`patterns` has those of each partition."""
    first, is_partitioned = parts[0].source, len(parts) > 1
    (name,) = first.tables
    pieces = [
        part.table.append_column("store", pa.repeat(at, len(part.table))) for at, part in enumerate(parts)
    ]
    is_valued = "value_test" in selection.columns
    default_order = [(MOVED, "DESC")] if is_valued else DEFAULT_ORDER
    ordered = replace(selection, order_by=selection.order_by or default_order)
    rows = [(at,) * is_partitioned + row for at, found in enumerate(patterns) for row in ordered.rows(found)]
    source = first.source.replace("GROUP BY", "PARTITION BY store " * is_partitioned + "GROUP BY")
    condition = draw(st.sampled_from(["later", "BOOL_AND(later)"]))
    chosen = draw(options(SEQUENCE_STRATEGIES if name == "visits" else ITEMSET_STRATEGIES))
    action = action or f"MINE {prefix} {selection.kind.name}"
    source += f" VALUE price{draw(st.sampled_from(['', ' * 1.00', ' * 1e0']))}" * is_valued
    statement = f"{action} {source} COMPARE {condition} {selection.sql} {chosen}"
    columns = ["store"] * is_partitioned + list(selection.columns)
    return Job({name: pa.concat_tables(pieces)}, statement, columns, rows)


def conditions(name, parts, patterns):
    catalog = parts[0].source.catalog
    on_groups = comparisons(st.sampled_from([DIFFERENCE, sql.column("n_test")]), patterns[0])
    if name == "rules":
        return st.lists(rule_conditions(catalog, patterns[0]) | on_groups, max_size=1)
    return st.lists(item_conditions(catalog, patterns[0]) | on_groups, max_size=1)


@st.composite
def threshold_jobs(draw, name):
    (kind, mine), parts = KINDS[name], draw(partitions(name, most=2))
    patterns = [part.patterns(mine) for part in parts]
    having = [draw(thresholds() | group_thresholds()), *draw(conditions(name, parts, patterns))]
    more = [] if name == "sequential_rules" else draw(st.sampled_from([[], [sql.column("improvement")]]))
    extras = [*INTERVAL, *more, *[sql.column("n_consequent")] * ("rules" in name)]
    return comparison_job(draw, parts, Selection(kind, having, extras), patterns)


@st.composite
def top_k_jobs(draw, name, is_closed=False):
    (kind, mine), parts = KINDS[name], draw(partitions(name))
    patterns = [part.patterns(mine) for part in parts]
    if is_closed:
        patterns = [
            closed(found, is_superset if name == "itemsets" else is_supersequence) for found in patterns
        ]
    having = draw(st.lists(thresholds() | group_thresholds(), max_size=1) | conditions(name, parts, patterns))
    order = [draw(st.sampled_from([(DIFFERENCE, "DESC"), (DIFFERENCE, "ASC"), (GAP, "DESC")]))]
    order += draw(st.sampled_from([[], [], [(sql.column("n"), "ASC")]]))
    selection = Selection(kind, having, order_by=order, limit=draw(st.integers(1, 9)))
    return comparison_job(draw, parts, selection, patterns, "CLOSED" * is_closed)


def with_values(kind):
    return replace(kind, default_columns=f"{kind.default_columns} {VALUES}")


@st.composite
def value_jobs(draw, name):
    (kind, mine), parts = KINDS[name], draw(partitions(name, most=2))
    by_value = sql.compare("basket_value" if "sequen" in name else "total_value", ">=", 4)
    bound, other = draw(st.permutations([by_value, draw(thresholds() | group_thresholds())]))
    selection = Selection(with_values(kind), [bound, *draw(st.sampled_from([[], [other]]))])
    return comparison_job(draw, parts, selection, [part.valued(mine) for part in parts])


@st.composite
def top_value_jobs(draw):
    (kind, mine), parts = KINDS["itemsets"], draw(partitions("itemsets"))
    is_closed = draw(st.sampled_from([False, False, False, True]))
    patterns = [closed(part.valued(mine), is_superset) if is_closed else part.valued(mine) for part in parts]
    bounds = thresholds() | group_thresholds() | st.just(sql.compare("total_value", ">=", 3))
    having = draw(st.lists(bounds, max_size=1) | conditions("itemsets", parts, patterns))
    order = draw(st.sampled_from([[], [(MOVED, "DESC")], [(MOVE, "DESC")], [(MOVE, "ASC")]]))
    selection = Selection(with_values(kind), having, order_by=order, limit=draw(st.integers(1, 9)))
    return comparison_job(draw, parts, selection, patterns, "CLOSED" * is_closed)


class DiverseSelection(Selection):
    """DIVERSE, by baskets and at the default overlap."""

    @property
    def sql(self):
        return super().sql.replace("LIMIT", "DIVERSE LIMIT")

    def patterns(self, candidates):
        kept = []
        for pattern in Selection.patterns(replace(self, limit=None), candidates):
            own = set(pattern["baskets"])
            if all(2 * len(own.intersection(it["baskets"])) < len(own.union(it["baskets"])) for it in kept):
                kept.append(pattern)
        return kept[: self.limit]


@st.composite
def diverse_jobs(draw):
    name = draw(st.sampled_from(list(KINDS)))
    (kind, mine), parts = KINDS[name], draw(partitions(name, most=2))
    kind, order = (
        draw(st.sampled_from([kind, with_values(kind)])),
        draw(st.sampled_from([[], [(GAP, "DESC")]])),
    )
    selection = DiverseSelection(
        kind, [draw(group_thresholds())], order_by=order, limit=draw(st.integers(2, 6))
    )
    return comparison_job(draw, parts, selection, [part.valued(mine) for part in parts])


@st.composite
def q_value_jobs(draw, name):
    (kind, mine), parts = KINDS[name], draw(partitions(name, most=2))
    count, share = draw(st.integers(1, 3)), draw(st.sampled_from([0.25, 0.5]))
    by_count, by_share = sql.compare("n_test", ">=", count), sql.compare("support_control", ">", share)
    bound, pick = draw(
        st.sampled_from(
            [
                (by_count, lambda counted, shared: counted),
                (by_share, lambda counted, shared: shared),
                (sql.connective(by_count, "OR", by_share), min),
                (sql.connective(by_count, "AND", by_share), max),
            ]
        )
    )
    families = []
    for part in parts:
        controls = list(part.is_test.values()).count(False)
        least = pick(count, floor(share * controls) + 1 if controls else inf)
        families.append([found for found in part.patterns(mine) if found["n"] >= least])
        add_q_values(families[-1])
    q_value = sql.Expression("q_value", lambda row: float(row["q_value"]))
    return comparison_job(draw, parts, Selection(kind, [bound], [q_value]), families)


@st.composite
def evaluation_jobs(draw, name):
    """Patterns are mined in all the baskets, and evaluated in those that have a group."""
    (kind, mine), parts = KINDS[name], draw(partitions(name, most=1))
    [part] = parts
    make = {"itemsets": itemset, "rules": rule, "sequences": sequence, "sequential_rules": sequential_rule}[
        name
    ]
    least = ceil(len(part.groups) / 5)
    saved = passing(mine(part.source.data), sql.compare("n", ">=", least))
    patterns = part.valued(lambda data: [make(*(one[at] for at in kind.item_lists), data) for one in saved])
    extras = [sql.column("improvement")] * ("rules" not in name)
    kind = draw(st.sampled_from([kind, with_values(kind)]))
    job = comparison_job(draw, parts, Selection(kind, extras=extras), [patterns], action="EVALUATE saved")
    return replace(job, saved={"saved": f"MINE {kind.name} {part.source.source} HAVING n >= {least}"})


@st.composite
def hierarchy_jobs(draw):
    hierarchy, (kind, mine) = draw(rollups()), KINDS["itemsets"]
    contents = dict(enumerate(draw(st.lists(subsets_of(hierarchy.values), min_size=5, max_size=9))))
    data, is_test = Baskets(contents, hierarchy.catalog), {key: key % 3 == 0 for key in contents}
    rows = [(key, item) for key, items in contents.items() for item in sorted(items) or [None]]
    selection = Selection(kind, [draw(thresholds() | group_thresholds())], [sql.column("improvement")])
    expected = replace(selection, order_by=DEFAULT_ORDER).rows(
        [compared(one, data, is_test) for one in mine(data)]
    )
    statement = (
        f"MINE ITEMSETS OF {hierarchy.form} FROM sales GROUP BY basket COMPARE basket % 3 = 0 {selection.sql}"
    )
    return Job({"sales": hierarchy.table(rows, basket=int)}, statement, list(selection.columns), expected)


def of_any_kind(jobs, names=tuple(KINDS)):
    return st.sampled_from(names).flatmap(jobs)


@pytest.mark.parametrize("name", KINDS)
def test_thresholds_on_all_baskets_or_a_group(warehouse, name):
    check_jobs(threshold_jobs(name), warehouse, share=0.12)


@pytest.mark.parametrize("name", ["itemsets", "sequences", "closed"])
def test_the_top_differences_need_no_threshold(warehouse, name):
    check_jobs(top_k_jobs(name.replace("closed", "itemsets"), name == "closed"), warehouse, share=0.12)


def test_q_value_corrects_for_what_a_bound_on_a_group_hides(warehouse):
    check_jobs(of_any_kind(q_value_jobs), warehouse, share=0.16)


def test_values_in_each_group(warehouse):
    check_jobs(of_any_kind(value_jobs), warehouse, share=0.16)


def test_the_top_differences_in_value_need_no_threshold(warehouse):
    check_jobs(top_value_jobs(), warehouse, share=0.16)


def test_diverse_comparisons(warehouse):
    check_jobs(diverse_jobs(), warehouse, share=0.12)


def test_saved_patterns(warehouse):
    check_jobs(of_any_kind(evaluation_jobs), warehouse, share=0.12)


def test_hierarchies(warehouse):
    check_jobs(hierarchy_jobs(), warehouse, share=0.08)
