"""The one table of measures: formulas over a pattern's counts, in DuckDB's dialect.

Each rational measure is a single division of whole numbers, so it meets a threshold exactly. They are held
as doubles, which can't overflow. No formula divides by zero or takes the logarithm of it, since some engines
would fail.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    name: str
    meaning: str
    formula: str  # may name the terms and other measures
    is_null_invariant: bool = False  # baskets with neither side don't change it
    needs_neither: bool = False  # and so a 2x2 table, which sequential rules lack


_Z95_SQUARED = "3.841458820694124e0"

# Shorthands for the formulas. Statements can't name them.
TERMS = {
    "x": "n_antecedent::DOUBLE",
    "y": "n_consequent::DOUBLE",
    "t": "nullif(n_total, 0)::DOUBLE",  # EVALUATE may meet no basket at all
    "a": "n::DOUBLE",
    "b": "x - a",
    "c": "y - a",
    "d": "t - x - y + a",
    "excess": "a * t - x * y",
}


def share_low(hits: str, trials: str) -> str:
    """SQL for the lower end of a 95% interval for hits / trials, which are doubles.

    It is Wilson's, but Poisson's for 1 to 3 hits, where that is too high (Brown, Cai and DasGupta, 2001).
    """
    return (
        f"CASE WHEN {hits} <= 3 THEN {_poisson_low(hits)} / nullif({trials}, 0)"
        f" ELSE {wilson(hits, trials, '-')} END"
    )


def share_high(hits: str, trials: str) -> str:
    """The upper end."""
    misses = f"({trials} - {hits})"
    return (
        f"CASE WHEN {misses} <= 3 THEN 1 - {_poisson_low(misses)} / nullif({trials}, 0)"
        f" ELSE {wilson(hits, trials, '+')} END"
    )


def _poisson_low(count: str) -> str:
    return f"CASE {count} WHEN 1 THEN 0.0513e0 WHEN 2 THEN 0.3554e0 WHEN 3 THEN 0.8177e0 ELSE 0 END"


def wilson(hits: str, trials: str, sign: str) -> str:
    """The end of Wilson's own interval that lies to the side of `sign`."""
    square = _Z95_SQUARED
    margin = f"sqrt({square} * ({hits} * ({trials} - {hits}) / nullif({trials}, 0) + {square} / 4))"
    return f"({hits} + {square} / 2 {sign} {margin}) / ({trials} + {square})"


def _lift_margin(end: str) -> str:
    """How many times lift is from an end of its interval, given that end for max_confidence."""
    # The variance of ln(lift) by the delta method, less that of ln(max_confidence).
    variance = "((2 * max_confidence - 1) / greatest(x, y) - 1 / t)"
    return f"exp(sqrt(greatest(power(ln({end} / max_confidence), 2) + {_Z95_SQUARED} * {variance}, 0)))"


def _ratio(top: str, bottom: str) -> str:
    return f"{top} / nullif({bottom}, 0)"


def odds(top: str, bottom: str) -> str:
    return f"CASE WHEN {bottom} > 0 THEN {top} / ({bottom}) WHEN {top} > 0 THEN 'Infinity'::DOUBLE END"


def _information(*cells: tuple[str, str]) -> str:
    """Each cell is a count, and t times the count that it is compared with."""
    return " + ".join(
        f"CASE WHEN {seen} > 0 THEN {seen} * ln({seen} * t / nullif({expected}, 0)) ELSE 0 END"
        for seen, expected in cells
    )


_CELLS = (("a", "x * y"), ("b", "x * (t - y)"), ("c", "(t - x) * y"), ("d", "(t - x) * (t - y)"))
_MARGINS = "x * (t - x) * (y * (t - y))"
TERMS |= {
    "information": _information(*_CELLS),
    "entropy_x": f"-({_information(('x', 't * t'), ('(t - x)', 't * t'))})",
    "entropy_y": f"-({_information(('y', 't * t'), ('(t - y)', 't * t'))})",
}

_SUPPORT = Measure("support", "The share of baskets that hold the pattern.", "n::DOUBLE / nullif(n_total, 0)")

TWO_SIDED = (
    _SUPPORT,
    Measure("expected", "The `n` that independent sides would have.", "x * y / t"),
    Measure("confidence", "The share of X's baskets that hold Y.", _ratio("a", "x"), is_null_invariant=True),
    Measure(
        "confidence_low",
        "The lower end of a 95% interval for confidence.",
        share_low("a", "x"),
        is_null_invariant=True,
    ),
    Measure("confidence_high", "Its upper end.", share_high("a", "x"), is_null_invariant=True),
    Measure("lift", "`n` over `expected`: 1 at independence.", _ratio("a * t", "x * y")),
    Measure(
        "lift_low",
        "The lower end of a 95% interval for lift.",
        f"CASE WHEN a > 0 THEN lift / {_lift_margin(share_low('a', 'least(x, y)'))} ELSE lift END",
        needs_neither=True,
    ),
    Measure(
        "lift_high",
        "Its upper end.",
        f"CASE WHEN a > 0 THEN lift * {_lift_margin(share_high('a', 'least(x, y)'))}"
        f" ELSE {_ratio(share_high('a', 'least(x, y)') + ' * t', 'greatest(x, y)')} END",
        needs_neither=True,
    ),
    Measure("leverage", "Support, less that of independent sides.", "excess / (t * t)"),
    Measure(
        "conviction",
        "How many times more often the rule would fail with independent sides.",
        odds("x * (t - y)", "t * b"),
    ),
    Measure(
        "chi2",
        "Pearson's statistic, with no continuity correction.",
        _ratio("excess * excess * t", _MARGINS),
        needs_neither=True,
    ),
    Measure(
        "kulczynski",
        "The mean of the confidences in both directions.",
        _ratio("a * (x + y)", "2 * x * y"),
        is_null_invariant=True,
    ),
    Measure(
        "imbalance",
        "How unequal the sides' counts are, from 0 to 1.",
        _ratio("abs(x - y)", "x + y - a"),
        is_null_invariant=True,
    ),
    Measure(
        "jaccard",
        "Of the baskets with either side, the share with both.",
        _ratio("a", "x + y - a"),
        is_null_invariant=True,
    ),
    Measure(
        "cosine",
        "The geometric mean of the confidences in both directions.",
        _ratio("a", "sqrt(x * y)"),
        is_null_invariant=True,
    ),
    Measure(
        "all_confidence",
        "The lesser of the confidences in both directions.",
        _ratio("a", "greatest(x, y)"),
        is_null_invariant=True,
    ),
    Measure("max_confidence", "The greater of them.", _ratio("a", "least(x, y)"), is_null_invariant=True),
    Measure(
        "phi",
        "The correlation of the sides, from -1 to 1.",
        _ratio("excess", f"sqrt({_MARGINS})"),
        needs_neither=True,
    ),
    Measure(
        "odds_ratio", "The odds of Y with X, over those without.", odds("a * d", "b * c"), needs_neither=True
    ),
    Measure(
        "relative_risk",
        "The chance of Y with X, over that without.",
        odds("a * (t - x)", "x * c"),
        needs_neither=True,
    ),
    Measure(
        "yules_q",
        "The odds ratio on a scale from -1 to 1.",
        _ratio("excess", "a * d + b * c"),
        needs_neither=True,
    ),
    Measure(
        "kappa",
        "Cohen's agreement of the sides beyond chance.",
        _ratio("2 * excess", "x * (t - y) + y * (t - x)"),
        needs_neither=True,
    ),
    Measure(
        "certainty",
        "Added value, as a share of the most that it could be.",
        _ratio("excess", "x * (t - y)"),
    ),
    Measure("added_value", "Confidence, less Y's share of all baskets.", _ratio("excess", "x * t")),
    Measure(
        "zhang",
        "The chance of Y with X less that without, over the greater of the two.",
        _ratio("excess", "greatest(a * (t - x), c * x)"),
        needs_neither=True,
    ),
    Measure(
        "laplace",
        "Confidence, drawn towards 1/2 when X is rare.",
        "(a + 1) / (x + 2)",
        is_null_invariant=True,
    ),
    Measure(
        "gini",
        "The fall in Y's Gini impurity from knowing X.",
        _ratio("2 * excess * excess", "t * t * x * (t - x)"),
        needs_neither=True,
    ),
    Measure("j_measure", "What X's presence tells about Y, in nats.", f"({_information(*_CELLS[:2])}) / t"),
    Measure(
        "mutual_information",
        "What the sides tell about each other, over the lesser of their entropies.",
        _ratio("information", "least(entropy_x, entropy_y)"),
        needs_neither=True,
    ),
)

# Not every engine has a product aggregate. While the product is exact as a double, rounding restores it.
_LOG_PRODUCT = "SUM(ln(greatest(item_n, 1)::DOUBLE))"
_LOG_LIFT = f"ln(n::DOUBLE) + (size - 1) * ln(n_total::DOUBLE) - {_LOG_PRODUCT}"

OF_ITEMSETS = (
    _SUPPORT,
    Measure(
        "all_confidence",
        "The least confidence of any rule among its items. A lower bound prunes the search.",
        _ratio("n::DOUBLE", "MAX(item_n)"),
        is_null_invariant=True,
    ),
    Measure(
        "cross_support",
        "Its rarest item's count over its commonest one's.",
        _ratio("MIN(item_n)::DOUBLE", "MAX(item_n)"),
        is_null_invariant=True,
    ),
    Measure(
        "lift",
        "Support, over the product of its items' supports.",
        f"CASE WHEN n = 0 THEN {_ratio('0e0', 'MIN(item_n)')}"
        " WHEN size * ln(n_total::DOUBLE) < 700"
        f" THEN n * power(n_total::DOUBLE, size - 1) / round(exp({_LOG_PRODUCT}))"
        f" WHEN {_LOG_LIFT} < 709 THEN exp({_LOG_LIFT}) ELSE 'Infinity'::DOUBLE END",
    ),
)


def _formulas(measures: Iterable[Measure]) -> dict[str, str]:
    return {measure.name: measure.formula for measure in measures}


SUPPORT = _formulas([_SUPPORT])
ITEMSET_MEASURES = _formulas(OF_ITEMSETS)
RULE_MEASURES = _formulas(TWO_SIDED)
SEQUENTIAL_MEASURES = _formulas(measure for measure in TWO_SIDED if not measure.needs_neither)
SEQUENTIAL_REFUSALS = {
    name: f"{name} needs a 2x2 table, and sequential rules have none: a sequence can hold both sides without "
    "holding the rule. Use confidence, lift, leverage or conviction."
    for name in (*(RULE_MEASURES.keys() - SEQUENTIAL_MEASURES.keys()), "p_value", "q_value")
} | {"improvement": "improvement goes with RULES, not with SEQUENTIAL RULES."}
