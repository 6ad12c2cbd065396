"""Items from the columns of a wide table: attributes, FLAGS and LUMP."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from minesql.engines.base import Family
from minesql.engines.templates import SqlFile, spell_name
from minesql.engines.workspace import Relation, Table
from minesql.errors import DataError
from minesql.items.mapping import TEXT, Mapping, Reader, prefix
from minesql.language.item_forms import Expression, Lump

ATTRIBUTES = SqlFile("items/attributes")
_MOST_STACKED = 200  # columns in one UNION ALL, which engines parse recursively
_MANY_NUMBERS = 20
_MANY_KEYS = 10


def map_attributes(
    reader: Reader, columns: Sequence[Expression], starred: Collection[str]
) -> Iterator[Mapping]:
    for alike in _stacks(reader, columns):
        mentions, names = reader.mentions(alike), [column.name for column in alike]
        items = reader.work.table(
            ATTRIBUTES.attributes(mentions=mentions, names=names, prefixes=list(map(prefix, names)))
        )
        if any(name in starred for name in names):
            _notice_scattered(reader, items, reader.type_of(alike[0]).family, starred)
        mapping = Mapping(mentions, ("input", "value"), items, may_repeat=reader.has_lists(alike))
        yield reader.as_saved(mapping, alike)


def map_flags(reader: Reader, columns: Sequence[Expression]) -> Iterator[Mapping]:
    work = reader.work
    for alike in _stacks(reader, columns):
        mentions, names = reader.mentions(alike), [column.name for column in alike]
        readings = work.table(ATTRIBUTES.flag_readings(mentions=mentions))
        fault = "a column of FLAGS has a value that is neither true nor false"
        for index, value in work.check(ATTRIBUTES.unreadable_flag(readings=readings), fault=fault):
            raise DataError(
                f"FLAGS can't read {names[index]}, which has the value {value}. It reads true, t, yes, y and "
                f"1, their opposites, ? and blanks. Leave the column out with EXCLUDE, or give a condition."
            )
        items = ATTRIBUTES.flags(readings=readings, names=names)
        yield Mapping(
            mentions, ("input", "value"), items, may_repeat=reader.has_lists(alike), is_prefixed=False
        )


def map_lump(reader: Reader, form: Lump) -> Mapping:
    work, name = reader.work, form.of.name
    mentions = reader.mentions([form.of])
    values = work.table(ATTRIBUTES.lump_values(mentions=mentions))
    title = f"kept values of {name}"
    kept: Relation
    if recall := reader.recall:
        spellings = dict(
            recall.spellings(recall.fitted_texts(title), values, "value", reader.type_of(form.of))
        )
        kept = reader.fitted.recalled(title, recall, TEXT, spellings)
    else:
        kept = ATTRIBUTES.lump_kept(values=values, parts=reader.parts, share=form.share)
        reader.fitted.relations[title] = kept
    items = work.table(ATTRIBUTES.lump(values=values, kept=kept, name=name, prefix=prefix(name)))
    mapping = Mapping(mentions, ("value",), items, may_repeat=reader.has_lists([form.of]))
    return reader.as_saved(mapping, [form.of])


def _stacks(reader: Reader, columns: Sequence[Expression]) -> Iterator[list[Expression]]:
    """Columns of one type are read as one long column, so a wide table takes few steps."""
    by_type = defaultdict(list)
    for column in columns:
        by_type[reader.type_of(column)].append(column)
    for alike in by_type.values():
        yield from (alike[start : start + _MOST_STACKED] for start in range(0, len(alike), _MOST_STACKED))


def _notice_scattered(reader: Reader, items: Table, family: Family, starred: Collection[str]) -> None:
    for name, values, mentions, non_numbers in reader.work.advice(ATTRIBUTES.variety(items=items)):
        is_ordered = family.is_number or family.is_temporal or not non_numbers
        is_key = values >= max(_MANY_KEYS, mentions / 2)
        if name in starred and (is_key or (is_ordered and values > _MANY_NUMBERS)):
            column = spell_name(name, reader.work.dialect)
            bins = f"BINS({column}, 4)"
            if not (family.is_number or family.is_temporal):
                bins = f"BINS({reader.work.sql.double(column)}, 4) AS {column}"
            grouping = f"Group them with {bins}, or l" if is_ordered else "L"
            reader.work.notice(
                f"{name} has {values:,} different values, and each is an item of its own. "
                f"{grouping}eave the column out with * EXCLUDE ({column})."
            )
