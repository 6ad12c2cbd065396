"""The one table of columns: what each is called, what it means, and how its numbers are written."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from minesql.display.cells import is_finite
from minesql.display.source import Outline
from minesql.language.statement import Kind
from minesql.patterns.measures import OF_ITEMSETS, TWO_SIDED

# The formats. A share is written as a percentage, and a gap between shares in percentage points.
COUNT, SHARE, POINTS, TIMES, AMOUNT, CHANCE, PLAIN = "count share points times amount chance plain".split()


@dataclass(frozen=True)
class Entry:
    title: str
    format: str = PLAIN
    explanation: str = ""  # "basket" gives way to whatever the result counts
    is_signed: bool = False  # far from 0 is notable, either way


def _by_group(name: str, title: str, format: str, explanation: str) -> dict[str, Entry]:
    return {
        f"{name}_{group}": Entry(f"{title}, {group}", format, explanation.format(f"the {group} group"))
        for group in ("test", "control")
    }


def _interval(name: str, title: str, format: str) -> dict[str, Entry]:
    explanation = "The {} end of the range in which the true {} probably lies (a 95% interval)."
    return {
        f"{name}_{end}": Entry(f"{title}, {end}", format, explanation.format(word, title.lower()))
        for end, word in (("low", "lower"), ("high", "upper"))
    }


# The rarer measures are explained as the manual explains them, with X and Y spelled out.
_MEASURES = {
    measure.name: Entry(
        measure.name.replace("_", " ").capitalize(),
        AMOUNT,
        re.sub(r"\bY\b", "the right side", re.sub(r"\bX\b", "the left side", measure.meaning)).replace(
            "`", ""
        ),
    )
    for measure in (*OF_ITEMSETS, *TWO_SIDED)
}

COLUMNS = _MEASURES | {
    "n": Entry("Baskets", COUNT, "How many baskets hold the whole pattern."),
    "n_antecedent": Entry("With left side", COUNT, "How many baskets hold the left side."),
    "n_consequent": Entry("With right side", COUNT, "How many baskets hold the right side."),
    "n_total": Entry("All baskets", COUNT, "How many baskets were searched."),
    "size": Entry("Items", COUNT, "How many items the pattern has."),
    "length": Entry("Steps", COUNT, "How many steps the pattern has."),
    "support": Entry("Support", SHARE, "The share of all baskets that hold the whole pattern."),
    "confidence": Entry(
        "Confidence", SHARE, "Of the baskets with the left side, the share that also hold the right side."
    ),
    "lift": Entry(
        "Lift",
        TIMES,
        "How many times more often the items meet than they would if unrelated. 1 means no link.",
    ),
    "leverage": Entry(
        "Leverage", POINTS, "Support, less what it would be if the sides were unrelated.", is_signed=True
    ),
    "expected": Entry("Expected", AMOUNT, "How many baskets would hold both sides if they were unrelated."),
    "expected_support": Entry("Expected support", SHARE, "The support that a more general rule predicts."),
    "expected_confidence": Entry(
        "Expected confidence", SHARE, "The confidence that a more general rule predicts."
    ),
    "side_n": Entry("With rarer side", COUNT, "How many baskets hold the rarer side."),
    "side_support": Entry("Rarer side's support", SHARE, "The share of baskets that hold the rarer side."),
    "improvement": Entry("Improvement", POINTS, "What the pattern adds to the best of its own parts."),
    **_interval("confidence", "Confidence", SHARE),
    **_interval("lift", "Lift", TIMES),
    "p_value": Entry(
        "p-value",
        CHANCE,
        "How often chance alone would give so strong a result. Of many patterns, some get a low one by luck.",
    ),
    "q_value": Entry(
        "q-value",
        CHANCE,
        "The p-value, allowing for how many patterns were tried. Of those at 0.05 or less, about one in "
        "twenty at most should be luck.",
    ),
    # VALUE
    "total_value": Entry("Value", AMOUNT, "What the pattern's items are worth, in the baskets that hold it."),
    "value_share": Entry(
        "Share of value", SHARE, "The pattern's value as a share of the value of everything."
    ),
    "basket_value": Entry("Basket value", AMOUNT, "What everything in those baskets is worth."),
    "antecedent_value": Entry("Left side's value", AMOUNT, "The part of the value that the left side gives."),
    "consequent_value": Entry(
        "Right side's value", AMOUNT, "The part of the value that the right side gives."
    ),
    # Paths
    "funnel": Entry("Funnel", COUNT, "How many baskets reach the first step, the first two, and so on."),
    "median_gaps": Entry("Time between steps", AMOUNT, "The median time from each step to the next."),
    "median_span": Entry("Time in all", AMOUNT, "The median time from the first step to the last."),
    "occasions": Entry(
        "Occasions", COUNT, "How many times the left side happened. One basket can give many."
    ),
    "followed": Entry("Followed", COUNT, "On how many of those occasions the right side came next."),
    "follow_rate": Entry("Follow rate", SHARE, "The share of occasions on which the right side followed."),
    "follow_lift": Entry(
        "Follow lift", TIMES, "The follow rate over that after any moment. 1 means no link."
    ),
}

# These names mean something else, or nothing, in other results.
_OF_COMPARISONS = {
    **_by_group("n", "Baskets", COUNT, "How many baskets of {} hold the pattern."),
    **_by_group("support", "Support", SHARE, "The share of {}'s baskets that hold the pattern."),
    **_by_group("confidence", "Confidence", SHARE, "The rule's confidence within {}."),
    **_by_group("n_total", "All baskets", COUNT, "How many baskets {} has."),
    **_by_group("n_antecedent", "With left side", COUNT, "How many baskets of {} hold the left side."),
    **_by_group("value", "Value", AMOUNT, "The pattern's value within {}."),
    "ratio": Entry("Ratio", TIMES, "The test group's rate over the control group's. 1 means no change."),
    "value_difference": Entry(
        "Change in value", AMOUNT, "The value in the test group, less that in the control group.", True
    ),
    "unexpected_difference": Entry(
        "Unexpected change", AMOUNT, "The change in value beyond what the trend of all else would give.", True
    ),
    "difference": Entry("Difference", POINTS, "The test group's rate, less the control group's.", True),
    **_interval("difference", "Difference", POINTS),
}
_OF_KINDS = {
    Kind.DEVIATIONS: {
        "mean": Entry("Average", AMOUNT, "The target's average in the segment."),
        "median": Entry("Median", AMOUNT, "The target's middle value in the segment."),
        "stddev": Entry("Spread", AMOUNT, "The target's standard deviation in the segment."),
        "n_rest": Entry("Other baskets", COUNT, "How many baskets are outside the segment."),
        "mean_rest": Entry("Others' average", AMOUNT, "The target's average outside the segment."),
        "stddev_rest": Entry(
            "Others' spread", AMOUNT, "The target's standard deviation outside the segment."
        ),
        "difference": Entry("Difference", AMOUNT, "The segment's average, less the others'.", is_signed=True),
        **_interval("difference", "Difference", AMOUNT),
        "standard_error": Entry("Standard error", AMOUNT, "How far the difference would vary by chance."),
        "z": Entry("z", AMOUNT, "The size of the difference in standard errors."),
        "improvement": replace(COLUMNS["improvement"], format=AMOUNT),
    },
    Kind.SEQUENTIAL_RULES: {
        "lift": Entry("Lift", TIMES, "Confidence, over the share of all baskets that hold the right side."),
        "confidence": Entry(
            "Confidence", SHARE, "Of the baskets with the left side, the share that go on to the right side."
        ),
    },
}
_OF_AMOUNTS = {
    "support": Entry("Support", SHARE, "How far the items' amounts are spread alike over the baskets.")
}


def entry(name: str, outline: Outline) -> Entry:
    """A name that the table lacks, or one in a table of no patterns, is the analyst's own."""
    known = (
        COLUMNS
        | _OF_KINDS.get(outline.kind or Kind.ITEMSETS, {})
        | (_OF_COMPARISONS if outline.is_comparison else {})
        | (_OF_AMOUNTS if outline.has_amounts else {})
    )
    if (
        name not in known
        or not (outline.kind or outline.has_recommendations)
        or name in (*outline.keys, *outline.aliases)
    ):
        return Entry(name)
    found, unit = known[name], outline.unit
    title, explanation = (
        text.replace("basket", unit).replace("Basket", unit.capitalize())
        for text in (found.title, found.explanation)
    )
    return replace(found, title=title, explanation=explanation)


def decimals(format: str, values: Iterable[Any]) -> int:
    """One number of decimals for a column: enough for two digits of its smallest value, within reason."""
    sizes = [abs(value) for value in values if is_finite(value) and value]
    if format == CHANCE:
        return 3
    if format == COUNT or (format in (AMOUNT, PLAIN) and all(size == int(size) for size in sizes)):
        return 0
    is_percent = format in (SHARE, POINTS)
    needed = 1 - math.floor(math.log10(min(sizes, default=1))) - 2 * is_percent
    if format == PLAIN:
        return max(2, min(needed + 2, 8))
    largest = max(sizes, default=0) * (100 if is_percent else 1)
    most = 2 if largest >= 10 and not is_percent else 2 if largest >= 1 and format != AMOUNT else 4
    return max(1 if is_percent else 2, min(needed, most))
