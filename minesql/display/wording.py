"""The report's sentences. The page fills in each {column}, from whichever rows pass its filters."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from minesql.display.columns import entry
from minesql.display.source import Outline, Ranking
from minesql.engines.base import Row
from minesql.errors import counted
from minesql.language.item_forms import Expression
from minesql.language.statement import Kind, Sessions

# Each sentence is a list of ways to say it. The first whose columns the result has is used.
_LIFT = ["That is {lift} the rate among all baskets."]
_IN_SHARE = ["{n} baskets ({support}) have {pattern}.", "{n} baskets have {pattern}."]
_SENTENCES = {
    Kind.ITEMSETS: [
        [*_IN_SHARE, "{pattern} has a support of {support}."],
        ["That is {lift} as many as if the items were unrelated."],
    ],
    Kind.SEQUENCES: [_IN_SHARE],
    Kind.RULES: [
        [
            "Of the {n_antecedent} baskets with {antecedent}, {n} ({confidence}) also have {consequent}.",
            "{confidence} of the baskets with {antecedent} also have {consequent}: {n} in all.",
            "{confidence} of the baskets with {antecedent} also have {consequent}.",
            "{n} baskets have both {antecedent} and {consequent}.",
        ],
        _LIFT,
    ],
    Kind.SEQUENTIAL_RULES: [
        [
            "Of the {n_antecedent} baskets with {antecedent}, {n} ({confidence}) go on to {consequent}.",
            "{n} baskets go from {antecedent} on to {consequent}.",
            "{antecedent} leads on to {consequent}.",
        ],
        [
            "It follows on {followed} of {occasions} occasions ({follow_rate}).",
            "It follows on {follow_rate} of occasions.",
            *_LIFT,
        ],
    ],
    Kind.NEGATIVE_PATTERNS: [
        [
            "{antecedent} and {consequent} meet in {n} baskets. If unrelated, they would in {expected}.",
            "{antecedent} and {consequent} meet in {n} baskets.",
        ]
    ],
    Kind.DEVIATIONS: [
        [
            "The {n} baskets with {pattern} average {mean}, against {mean_rest} for the other {n_rest}.",
            "The {n} baskets with {pattern} average {mean}.",
            "The average of the baskets with {pattern} differs from the others' by {difference}.",
        ]
    ],
}
_OF_COMPARISONS = [
    [
        "Of the baskets with {antecedent}, {confidence_test} in the test group have {consequent} ({n_test}), "
        "against {confidence_control} in the control group ({n_control}).",
        "{pattern} holds in {confidence_test} of the test group's cases, against {confidence_control}.",
        "{n_test} baskets of the test group ({support_test}) have {pattern}, "
        "against {n_control} of the control group ({support_control}).",
        "{support_test} of the test group have {pattern}, against {support_control} of the control group.",
        "{n_test} baskets of the test group have {pattern}, against {n_control} of the control group.",
        "For {pattern}, the test group differs from the control group.",
    ],
    ["It is worth {value_test} against {value_control}, a change of {value_difference}."],
]
_OF_ALL = [
    [
        "The items are worth {total_value} there, {value_share} of all value.",
        "The items are worth {total_value} there.",
        "Those baskets are worth {basket_value}.",
    ],
    ["Step by step, the count goes {funnel}."],
]

# The headings of the main findings, each with the rankings that can choose its row.
_HIGHLIGHTS = {
    "Biggest change in value": [("value_difference", "largest")],
    "Worth most": [("total_value", "highest"), ("basket_value", "highest")],
    "Furthest above": [("difference", "highest")],
    "Furthest below": [("difference", "lowest")],
    "Highest average": [("mean", "highest")],
    "Strongest link": [("follow_lift", "highest"), ("lift_low", "highest"), ("lift", "highest")],
    "Most reliable": [("follow_rate", "highest"), ("confidence_low", "highest"), ("confidence", "highest")],
    "Most common": [("n", "highest"), ("support", "highest")],
    "Longest": [("length", "highest"), ("size", "highest")],
}
_OF_NEGATIVE = {
    "Most meetings missing": [("leverage", "lowest")],
    "Furthest apart": [("lift", "lowest"), ("kulczynski", "lowest")],
    "Most expected to meet": [("expected", "highest")],
}


class Highlight(NamedTuple):
    heading: str
    ranking: Ranking


def sentences(outline: Outline) -> list[str]:
    """What to say of one pattern."""
    assert outline.kind
    known = {
        "pattern",
        *outline.sides,
        *(name for name in outline.columns if entry(name, outline).explanation),
    }
    own = _OF_COMPARISONS if outline.is_comparison else _SENTENCES[outline.kind]
    chosen = [
        next((way for way in ways if set(re.findall(r"{(\w+)}", way)) <= known), "") for ways in own + _OF_ALL
    ]
    chosen[0] = chosen[0] or "{pattern}."
    if outline.kind == Kind.SEQUENTIAL_RULES:
        chosen[0] = chosen[0].replace("group have {consequent}", "group go on to {consequent}")
    return [re.sub(r"basket(?=s )", outline.unit, way) for way in chosen if way]


def highlights(outline: Outline, numeric: Sequence[str]) -> list[Highlight]:
    found = []
    measures = [name for name in numeric if entry(name, outline).explanation]
    for heading, rankings in (
        _OF_NEGATIVE if outline.kind == Kind.NEGATIVE_PATTERNS else _HIGHLIGHTS
    ).items():
        is_against_control = outline.is_comparison and rankings[0][0] == "difference"
        usable = [
            Ranking(*ranking) for ranking in rankings if ranking[0] in measures or ranking == outline.ranking
        ]
        found += [Highlight(heading + " control" * is_against_control, ranking) for ranking in usable[:1]]
    own = outline.better_ranking or outline.ranking
    if own and own.end != "largest" and own not in [ranking for _, ranking in found]:
        found.insert(0, Highlight(f"First by {entry(own.column, outline).title}", own))
    return found


def order(outline: Outline) -> str:
    """What the rows came ranked by."""
    own = outline.ranking
    return own.described(entry(own.column, outline).title) if own else "the statement's order"


def introduction(outline: Outline, totals: set[Any]) -> str:
    """What was searched, and what a count counts. `totals` are the values of n_total."""
    parsed, unit = outline.source.parsed, outline.unit
    said = []
    if len(totals) == 1 and not outline.keys:
        said.append(f"Found in {counted(next(iter(totals)) or 0, unit)}.")
    keys = [key for key in parsed.group_by if not isinstance(key, Sessions)] if parsed else []
    is_split = bool(parsed and len(keys) < len(parsed.group_by))
    if keys and all(outline.quoted(key.name) for key in keys):
        same = f"Rows with the same {' and '.join(key.name for key in keys)}"
        said.append(f"{same} make one {unit}{', until a long pause starts another' if is_split else ''}.")
    if parsed and parsed.timing and parsed.timing.is_consecutive:
        said.append("Each step comes straight after the one before.")
    if outline.keys:
        said.append(f"Each {' and '.join(outline.keys)} is counted by itself.")
    target = parsed.target.form if parsed and parsed.target else None
    if outline.kind == Kind.DEVIATIONS and isinstance(target, Expression) and outline.quoted(target.name):
        said.append(f"The averages are of {target.name}.")
    if outline.is_comparison:
        condition = outline.quoted(parsed.compare.sql if parsed and parsed.compare else None)
        said.append(
            f"The test group is the {unit}s where {condition or 'the condition of COMPARE'} is true, and the "
            "control group those where it is false."
        )
    return " ".join(said)


def on_chance(outline: Outline) -> str:
    if "q_value" in outline.columns:
        return "A q-value of 0.05 or less means that a finding is unlikely to be chance. None proves a cause."
    if "p_value" in outline.columns:
        return (
            "The p-values don't allow for how many patterns were tried, so some low ones are chance. "
            "The column q_value does."
        )
    return (
        "These findings weren't tested against chance. Among many patterns some look strong by luck, above "
        "all those with small counts. Check them on other data before you act."
    )


def limit_notice(outline: Outline, rows: Sequence[Row]) -> str | None:
    """Says so if LIMIT may have left rows out. Whether there were more is unknown: the search stopped."""
    parsed, nouns = outline.source.parsed, f"{outline.noun}s"
    if parsed:
        places = [outline.columns.index(key) for key in outline.keys]
        sizes = Counter(repr([row[at] for at in places]) for row in rows)
        if parsed.limit is None or max(len(outline.source) * (not places), *sizes.values(), 0) < parsed.limit:
            return None
        each = f" of each {' and '.join(key.name for key in parsed.partition_by)}" * bool(parsed.partition_by)
        return f"LIMIT kept only the first {counted(parsed.limit, outline.noun)}{each}. There may be more."
    text = outline.source.statement
    last = re.search(r"\bLIMIT\s+(\d+)[\s;]*$", text, re.IGNORECASE)
    limits = len(re.findall(r"\bLIMIT\s+[\d$(]", text, re.IGNORECASE))
    if limits > bool(last and len(outline.source) < int(last[1])):
        return f"The statement has a LIMIT, so there may be more {nouns} than these."
    return None
