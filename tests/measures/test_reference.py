"""The tables in docs/measures.md are written from the table of measures. Run this file to update them."""

import re
from pathlib import Path

from minesql.patterns.measures import OF_ITEMSETS, TERMS, TWO_SIDED

PAGE = Path(__file__).parents[2] / "docs" / "measures.md"


def readable(formula):
    """Without the casts, and the guards against dividing by zero."""
    formula = formula.replace("'Infinity'::DOUBLE", "infinity").replace("::DOUBLE", "")
    formula = re.sub(r"nullif\((\w+(?:\([^()]*(?:\([^()]*\)[^()]*)*\))?), 0\)", r"\1", formula)
    return f"`{re.sub(r'nullif[(](.*?), 0[)]', lambda found: f'({found[1]})', formula)}`"


def markdown(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def yes(flag):
    return "yes" if flag else ""


def tables():
    return {
        "two-sided": markdown(
            ["measure", "meaning", "formula", "null-invariant", "sequential rules"],
            [
                [
                    f"`{m.name}`",
                    m.meaning,
                    "[below](#intervals)" if m.name.endswith(("_low", "_high")) else readable(m.formula),
                    yes(m.is_null_invariant),
                    yes(not m.needs_neither),
                ]
                for m in TWO_SIDED
            ],
        ),
        "terms": markdown(["term", "formula"], [[f"`{name}`", readable(sql)] for name, sql in TERMS.items()]),
        "itemsets": markdown(
            ["measure", "meaning", "null-invariant"],
            [[f"`{m.name}`", m.meaning, yes(m.is_null_invariant)] for m in OF_ITEMSETS],
        ),
    }


def current(page):
    for name, text in tables().items():
        before, marker, rest = page.partition(f"<!-- generated: {name} -->\n")
        assert marker, f"The page has no place for the table of {name}."
        page = before + marker + text + rest[rest.index("<!-- end -->") :]
    return page


def test_the_page_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == current(page), f"Run python {__file__}"


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
