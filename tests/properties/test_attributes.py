"""Wide tables: attribute items, flags, fixed bins, and TARGET for rules."""

import pytest
from clauses import ITEMSET_STRATEGIES, options, thresholds
from generators import AGE_BINS, AGE_CUTS, AGE_NAMES, event_sets, keyed, shops, surveys
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.items import bin_name
from oracle.itemsets import itemsets
from oracle.results import ITEMSETS, RULES, SEQUENCES, Selection
from oracle.rules import predicting, rules
from oracle.sequences import Sequences, sequences
from support import table

FORMS = {
    "columns": ("browser, country", ["browser", "country"]),
    "star": ("* EXCLUDE (person, age, hours)", ["browser", "country"]),
    "bins": (f"browser, country, {AGE_BINS}", ["browser", "country", "age"]),
    "star_and_bins": (f"* EXCLUDE (person, hours), {AGE_BINS}", ["browser", "country", "age"]),
}
TARGETS = {"country": "country", "age": AGE_BINS}
any_options = options(ITEMSET_STRATEGIES)


@st.composite
def attribute_jobs(draw, form, names):
    survey, grouping = draw(surveys()), draw(st.sampled_from(["", " GROUP BY person"]))
    kind, mine = draw(st.sampled_from([(ITEMSETS, itemsets), (RULES, rules)]))
    source, selection = f"OF {form} FROM people{grouping}", Selection(kind, [draw(thresholds())])
    return mining_job(survey.tables, source, selection, mine(survey.data(*names)), draw(any_options))


@st.composite
def target_jobs(draw, target):
    survey = draw(surveys())
    data = survey.data("browser", "country", "age", given=target)
    targets = {item for items in data.contents.values() for item in items if item.startswith(f"{target}=")}
    others = [form for name, form in TARGETS.items() if name != target]
    source = f"OF browser, {', '.join(others)} FROM people TARGET {TARGETS[target]}"
    confident = st.lists(st.just(sql.compare("confidence", ">=", 0.5)), max_size=1)
    selection = Selection(RULES, [draw(thresholds()), *draw(confident)])
    return mining_job(survey.tables, source, selection, predicting(targets, rules(data)), draw(any_options))


@st.composite
def flag_jobs(draw):
    shop = draw(shops(max_items=4, alphabet=list("abcd")))
    spellings = {"a": (True, False), "b": (1, 0), "c": ("Yes", "n"), "d": ("t", None)}
    rows = [
        (key, *(yes if item in items else no for item, (yes, no) in spellings.items()))
        for key, items in shop.contents.items()
    ]
    tables = {"ticks": table(rows, basket=int, a=bool, b=int, c=str, d=str)}
    source = f"OF FLAGS({draw(st.sampled_from(['a, b, c, d', '* EXCLUDE (basket)']))}) FROM ticks"
    return mining_job(tables, source, Selection(ITEMSETS, [draw(thresholds())]), itemsets(shop.data))


@st.composite
def binned_sequence_jobs(draw):
    contents = draw(keyed(event_sets([34, 35, 64, 65], max_events=5), 3, 6))
    rows = [(key, *event) for key, found in contents.items() for event in sorted(found) or [(0, None)]]
    binned = {
        key: {(time, f"age={bin_name(age, AGE_CUTS, AGE_NAMES)}") for time, age in found}
        for key, found in contents.items()
    }
    tables = {"visits": table(rows, visitor=int, moment=int, age=int)}
    source = f"OF {AGE_BINS} FROM visits GROUP BY visitor SEQUENCE BY moment"
    return mining_job(
        tables, source, Selection(SEQUENCES, [draw(thresholds())]), sequences(Sequences(binned))
    )


@pytest.mark.parametrize("form", FORMS)
def test_attribute_items(warehouse, form):
    check_jobs(attribute_jobs(*FORMS[form]), warehouse)


@pytest.mark.parametrize("target", TARGETS)
def test_the_target_is_the_only_consequent(warehouse, target):
    check_jobs(target_jobs(target), warehouse)


def test_flags(warehouse):
    check_jobs(flag_jobs(), warehouse)


def test_bins_in_sequences(warehouse):
    check_jobs(binned_sequence_jobs(), warehouse)
