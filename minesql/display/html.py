"""Results as HTML tables, for notebooks."""

from html import escape

from minesql.display.cells import Column, harmless_lines, shortened
from minesql.display.source import Source
from minesql.display.text import first_columns, row_count

_CELL_CHARACTERS = 300
# Without these classes, a notebook would typeset whatever stands between two dollar signs.
_NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'


def as_html(result: Source, max_rows: int = 50) -> str:
    """The first rows as a table that takes its look from the notebook's theme."""
    if result.explanation is not None:
        return f"<pre {_NO_MATH}>{escape(harmless_lines(result.explanation))}</pre>"
    if not result.columns:
        return ""
    columns = first_columns(result, max_rows)
    shown = len(columns[0].cells)
    header = "".join(_cell("th", column.name, column) for column in columns)
    body = "\n".join(
        f"<tr>{''.join(_cell('td', column.cells[index], column) for column in columns)}</tr>"
        for index in range(shown)
    )
    return (
        f"<div {_NO_MATH}><table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{body}\n</tbody></table>\n"
        f"<small>{row_count(shown, len(result))}</small></div>"
    )


def _cell(tag: str, text: str, column: Column) -> str:
    side = "right" if column.is_numeric else "left"
    return f'<{tag} style="text-align: {side}">{escape(shortened(text, _CELL_CHARACTERS))}</{tag}>'
