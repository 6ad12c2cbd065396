"""COMPARE: any kind of pattern that is found by its count, with that count in each group and a test."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from sqlglot import exp

from minesql.engines.workspace import Relation, Table
from minesql.errors import StatementError
from minesql.language.statement import Kind, Statement
from minesql.patterns.compared_values import GROUP_VALUES
from minesql.patterns.group_counts import COMPARISON, counts_in_test, group_columns, shares_in_test
from minesql.patterns.group_search import find_compared
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import odds, wilson
from minesql.patterns.significance import Q_VALUE, fisher_p_values
from minesql.patterns.subpatterns import mean_improvement
from minesql.planner.binding import Query
from minesql.planner.expressions import pattern_column

_REFUSALS = {
    Kind.NEGATIVE_PATTERNS: "their sides are seldom together, so no count can be compared. To mine each "
    "group on its own, use PARTITION BY",
    Kind.DEVIATIONS: "they already compare each segment with the rest. To compare a share, make the "
    "condition the TARGET",
}
_COUNTS = ("n", "n_test", "n_control", "support_test", "support_control")
_CONFIDENCES = ("confidence_test", "confidence_control")
_CONTRASTS = ("difference", "ratio", "p_value")


def compared(kind: PatternKind, name: Kind, statement: Statement) -> PatternKind:
    """The kind, with the columns and the search of a comparison if the statement has one."""
    words = kind.vocabulary
    if not statement.compare:
        names = (*_COUNTS[1:], *_CONFIDENCES, *_CONTRASTS[:2], *GROUP_VALUES.names)
        needing = {each: f"{each} needs a COMPARE clause, as in COMPARE year = 2026." for each in names}
        return replace(kind, vocabulary=replace(words, refused={**needing, **words.refused}))
    if name in _REFUSALS:
        raise StatementError(f"COMPARE doesn't go with {name}: {_REFUSALS[name]}.")
    if kind.rescale:
        raise StatementError("COMPARE doesn't go with MIN_APRIORI, whose support is no count of baskets.")
    columns, terms = _formulas(has_sides=words.has_sides)
    valued = GROUP_VALUES.names if statement.value else ()
    needing = {each: f"{each} needs a VALUE clause, as in VALUE revenue." for each in GROUP_VALUES.names}
    vocabulary = replace(
        words,
        defaults=(*kind.defining_lists, *_COUNTS, *_CONFIDENCES * words.has_sides, *_CONTRASTS, *valued),
        refused={**needing, **words.refused},
        columns=words.columns | columns.keys(),
        formulas={**words.formulas, **columns, **terms},
    )
    counts = Extra(group_columns(words.has_sides), counts_in_test, gives_all=True)
    test = Extra(("p_value",), partial(_p_values, words.has_sides), needs=("n_test",))
    others = [extra for extra in kind.extras if extra.names not in (test.names, Q_VALUE.names)]
    if statement.value:
        others.append(GROUP_VALUES)
    if not words.has_sides:
        others.append(Extra(("improvement",), partial(mean_improvement, shares_in_test)))
    return replace(
        kind,
        vocabulary=vocabulary,
        find=partial(find_compared, kind),
        extras=(counts, test, Q_VALUE, *others),
        outcomes=frozenset(),  # the test holds n fixed, so n may choose what is tested
    )


def with_comparison_order(query: Query, statement: Statement) -> Query:
    if query.order or not statement.compare:
        return query
    gap = exp.Abs(this=pattern_column("value_difference" if statement.value else "difference"))
    widest = exp.Ordered(this=gap, desc=True, nulls_first=False)
    surest = exp.Ordered(this=pattern_column("p_value"), desc=False, nulls_first=False)
    return replace(query, order=(widest,) if statement.value else (surest, widest))


def _formulas(*, has_sides: bool) -> tuple[dict[str, str], dict[str, str]]:
    """The columns, and the terms that they use. A rate is hits over trials: a support or a confidence."""
    trials = "n_antecedent" if has_sides else "n_total"
    columns = {f"{count}_control": f"{count} - {count}_test" for count in ("n", "n_total", trials)}
    terms: dict[str, str] = {}
    for group in ("test", "control"):
        hits, tried = f"hits_{group}", f"trials_{group}"
        columns[f"support_{group}"] = f"{hits} / nullif(n_total_{group}, 0)"
        terms |= {
            hits: f"n_{group}::DOUBLE",
            tried: f"{trials}_{group}::DOUBLE",
            f"rate_{group}": f"{hits} / nullif({tried}, 0)",
            f"below_{group}": f"power(rate_{group} - {wilson(hits, tried, '-')}, 2)",
            f"above_{group}": f"power(rate_{group} - {wilson(hits, tried, '+')}, 2)",
        }
        columns |= {f"confidence_{group}": f"rate_{group}"} if has_sides else {}
    test, control = "hits_test * trials_control", "hits_control * trials_test"
    columns |= {
        "difference": f"({test} - {control}) / nullif(trials_test * trials_control, 0)",
        "ratio": odds(test, control),
        "difference_low": "difference - sqrt(below_test + above_control)",
        "difference_high": "difference + sqrt(above_test + below_control)",
    }
    return columns, terms


def _p_values(has_sides: bool, job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    tables = COMPARISON.two_by_two(patterns=keyed, trials="n_antecedent" if has_sides else "n_total")
    return fisher_p_values(job.work, tables, "both")
