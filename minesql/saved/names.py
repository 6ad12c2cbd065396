"""Keeps the names under which patterns were saved.

An expression without AS is named by its text, less its secrets. A table may have it spelt out in full.
"""

from __future__ import annotations

from dataclasses import replace

from minesql.engines.workspace import Workspace
from minesql.items.mapping import TEXT, prefix
from minesql.items.recall import RECALL
from minesql.language.item_forms import Expression, inputs, with_inputs
from minesql.language.statement import Statement
from minesql.saved.coding import copy_patterns
from minesql.saved.reading import Saved


def with_saved_names(statement: Statement, saved: Saved, work: Workspace) -> Statement:
    """The statement, with an alias wherever the saved labels spell an expression out."""
    target = statement.target
    forms = [*statement.items, *([target.form] if target else [])]
    labels: list[str] = []
    if saved.has_text_labels and any(each.is_abridged for form in forms for each in inputs(form)):
        _, members = copy_patterns(saved, work, TEXT, {})
        labels = [label for (label,) in work.need(RECALL.labels(labelled=members))]

    def as_saved(expression: Expression) -> Expression:
        text = expression.sql
        is_spelt_out = expression.is_abridged and (
            any(name.endswith(f" of {text}") for name in saved.fitted)
            or any(label == text or label.startswith(prefix(text)) for label in labels)
        )
        return replace(expression, alias=text) if is_spelt_out else expression

    return replace(
        statement,
        items=tuple(with_inputs(form, as_saved) for form in statement.items),
        target=target and replace(target, form=with_inputs(target.form, as_saved)),
    )
