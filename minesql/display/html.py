"""Results as HTML tables, for notebooks."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from minesql.display.cells import Column, harmless_lines, readable_columns, shortened
from minesql.display.text import row_count

if TYPE_CHECKING:
    from minesql.result import Result

_CELL_CHARACTERS = 300
# Without these classes, a notebook would typeset whatever stands between two dollar signs.
_NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'


def as_html(result: Result, max_rows: int = 50) -> str:
    """The first rows as a table that takes its look from the notebook's theme."""
    if result.explanation is not None:
        return f"<pre {_NO_MATH}>{escape(harmless_lines(result.explanation))}</pre>"
    if not result.columns:
        return ""
    rows = result.head(max_rows)
    columns = readable_columns(result.columns, rows)
    header = "".join(_cell("th", column.name, column) for column in columns)
    body = "\n".join(
        f"<tr>{''.join(_cell('td', column.cells[index], column) for column in columns)}</tr>"
        for index in range(len(rows))
    )
    return (
        f"<div {_NO_MATH}><table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{body}\n</tbody></table>\n"
        f"<small>{row_count(len(rows), len(result))}</small></div>"
    )


def _cell(tag: str, text: str, column: Column) -> str:
    side = "right" if column.is_numeric else "left"
    return f'<{tag} style="text-align: {side}">{escape(shortened(text, _CELL_CHARACTERS))}</{tag}>'
