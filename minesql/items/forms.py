"""Turns the forms of a statement into mappings."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from minesql.engines.base import Type
from minesql.items.attributes import map_attributes, map_flags, map_lump
from minesql.items.bins import map_bins
from minesql.items.hierarchies import map_rollup, map_under
from minesql.items.mapping import TEXT, Mapping, Reader
from minesql.language.item_forms import Bins, Expression, Flags, ItemForm, Lump, Rollup, Under, inputs


def map_forms(
    reader: Reader, forms: Sequence[ItemForm], starred: Collection[str], *, alone: bool
) -> tuple[list[Mapping], Type]:
    """The mappings, and the type of their labels. A form is `alone` if no other gives items."""
    label_type = TEXT
    mappings = list(map_attributes(reader, [form for form in forms if isinstance(form, Expression)], starred))
    for form in forms:
        match form:
            case Flags():
                mappings += map_flags(reader, inputs(form))
            case Lump():
                mappings.append(map_lump(reader, form))
            case Bins():
                mappings.append(map_bins(reader, form))
            case Rollup():
                mappings.append(map_rollup(reader, form))
            case Under():
                mapping, label_type = map_under(reader, form, alone=alone)
                mappings.append(mapping)
    return mappings, label_type
