"""Which pictures suit a result, and what each shows, both as a figure and on the report's page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

from minesql.display.cells import is_finite, is_number
from minesql.display.columns import entry
from minesql.display.source import Outline
from minesql.errors import Error, suggestion
from minesql.language.statement import Kind

Pattern = dict[str, Any]
COLORS = {"ink": "#1f2933", "blue": "#2563a8", "orange": "#d9691e", "grey": "#9aa5b1", "pale": "#d5dbe1"}
SCALE = ("#a5d8e0", "#1b2a78")  # from weak to strong
VERDICTS = {"above the others": "blue", "below the others": "orange", "could be chance": "grey"}
_STYLES = {  # the default first
    Kind.ITEMSETS: ("bars", "network"),
    Kind.RULES: ("scatter", "network", "matrix", "bars"),
    Kind.NEGATIVE_PATTERNS: ("bars", "matrix", "scatter"),
    Kind.DEVIATIONS: ("intervals",),
    Kind.SEQUENCES: ("flow", "bars"),
    Kind.SEQUENTIAL_RULES: ("flow", "scatter", "matrix", "bars"),
}
_TOP = {"scatter": 20_000, "matrix": 40, "network": 30, "bars": 20, "flow": 25, "intervals": 25}
_OPTIONS = {"scatter": ("x", "y", "color"), "network": ("color", "size"), "matrix": ("color", "size")}
_OPTIONS |= {"bars": ("x",), "comparison": ("x",)}
_STRENGTHS = ("lift", "follow_lift", "confidence", "support", "n")
_SIZES = ("expected", "support", "n", *_STRENGTHS)
_LOW_IF_NEGATIVE = ("lift", "leverage", "kulczynski")
_SPREADS = ("stddev", "n", "stddev_rest", "n_rest")
_ENDS = ("difference_low", "difference_high")
_Z_95 = NormalDist().inv_cdf(0.975)


class NothingToDrawError(Error):
    """The result doesn't suit a picture, as when it lacks a column."""


@dataclass(frozen=True)
class Picture:
    style: str
    top: int
    roles: dict[str, str] = field(default_factory=dict)  # the column that gives x, color and so on
    caption: str = ""
    is_reversed: bool = False  # low values are the strong ones, and get the dark end of the scale


def styles(outline: Outline) -> tuple[str, ...]:
    own = _STYLES[outline.kind] if outline.kind else ()
    return ("comparison", *own) if own and outline.has_groups else own


def choose(outline: Outline, style: str, **options: Any) -> Picture:
    """The picture of this style, with the columns that `options` name or else the usual ones."""
    known = ["top", "title", *_OPTIONS.get(style, ())]
    for name in options.keys() - known:
        raise Error(f"The options of {style} are {', '.join(known)}, not {name}.{suggestion(name, known)}")
    _require(outline, *outline.sides)
    is_negative = outline.kind == Kind.NEGATIVE_PATTERNS
    roles: dict[str, str] = {}

    def cast(role: str, *usual: str) -> str:
        roles[role] = _measure(outline, options.get(role), usual)
        return entry(roles[role], outline).title.lower()

    top, caption = _TOP.get(style, 15), ""
    if style == "scatter":
        cast("x", *(("expected",) if is_negative else ("support", "n")))
        cast("y", *(("n",) if is_negative else ("confidence", "lift", "confidence_test")))
        cast("color", *_STRENGTHS)
        caption = f"A larger dot holds more {outline.noun}s, and has the colour of its strongest."
    elif style in ("network", "matrix"):
        cast("color", *_STRENGTHS)
        reading = "Each dot joins the items of one pattern." if style == "network" else ""
        caption = f"{reading} A mark's area shows {cast('size', *_SIZES, roles['color'])}.".strip()
    elif style == "bars" and is_negative and "x" not in options:
        cast("x", "n")
        cast("against", "expected")
        caption = "How often the two sides meet, against how often they would if unrelated."
    elif style == "bars":
        cast("x", "total_value", "basket_value", "follow_rate", "confidence", "support", "n")
    elif style == "comparison":
        stems = [options["x"]] if "x" in options else ("value", "confidence", "support", "n")
        roles["x"] = _measure(outline, None, [f"{stem}_test" for stem in stems])
        cast("against", roles["x"].removesuffix("test") + "control")
        caption = "The test group against the control group."
    elif style == "flow" and "funnel" in outline.columns:
        roles["funnel"], top = "funnel", 8
        caption = f"How many {outline.unit}s reach each step, and what share drops off on the way to it."
    elif style == "flow":
        caption = f"Time runs to the right. Width shows {cast('size', 'n', 'support')}; ribbons don't add up."
    else:
        cast("x", "difference")
        has_ends = set(_ENDS) <= set(outline.columns)
        _require(outline, *(() if has_ends else _SPREADS))
        caption = f"Lines are {'' if has_ends else 'approximate '}95% intervals, each taken by itself."
    return Picture(style, top, roles, caption, is_negative and roles.get("color") in _LOW_IF_NEGATIVE)


def interval(pattern: Pattern) -> tuple[float, float, str] | None:
    """The ends of a deviation's interval, and which of the VERDICTS it gets."""

    def known(*names: str) -> list[float]:
        values = [pattern[name] for name in names if is_finite(pattern.get(name))]
        return list(map(float, values)) if len(values) == len(names) else []

    if ends := known(*_ENDS, "difference"):
        low, high, _ = ends
    elif (spreads := known(*_SPREADS, "difference")) and min(pattern["n"], pattern["n_rest"]) > 1:
        own, n, rest, n_rest, difference = spreads
        # A small segment can look tight by luck, so it is given at least the spread of all.
        pooled = ((n - 1) * own**2 + (n_rest - 1) * rest**2) / (n + n_rest - 2)
        margin = _Z_95 * math.sqrt(max(own**2 / n + rest**2 / n_rest, pooled / n + pooled / n_rest))
        low, high = difference - margin, difference + margin
    else:
        return None
    above, below, unsure = VERDICTS
    is_unsure = low <= 0 <= high or any(chance > 0.05 for chance in known("q_value") + known("p_value"))
    return low, high, unsure if is_unsure else above if low > 0 else below


def _require(outline: Outline, *columns: str) -> None:
    if missing := [name for name in columns if name not in outline.columns]:
        hint = suggestion(missing[0], outline.columns) or " Add what is missing to RETURNING."
        raise NothingToDrawError(f"This picture needs {', '.join(missing)}, which the result lacks.{hint}")


def _measure(outline: Outline, chosen: str | None, usual: Sequence[str]) -> str:
    """The column that the caller chose, or the first of the usual ones that the result has."""
    name = str(chosen or next((name for name in usual if name in outline.columns), usual[0]))
    _require(outline, name)
    if outline.first.get(name) is not None and not is_number(outline.first[name]):
        raise NothingToDrawError(f"{name} doesn't hold numbers. Choose a measure, such as {usual[0]}.")
    return name
