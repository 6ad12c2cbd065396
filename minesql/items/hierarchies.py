"""ROLLUP and UNDER: a value gives its own item and one for each ancestor."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from minesql.engines.base import Family, Type
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.files import open_files
from minesql.items.mapping import TEXT, Mapping, Reader, prefix
from minesql.language.item_forms import Rollup, Under

_LONGEST_SHOWN_CYCLE = 20


def map_rollup(reader: Reader, form: Rollup) -> Mapping:
    work = reader.work
    if reader.has_lists(form.levels):
        raise StatementError("ROLLUP takes one value for each level, not a list. Unnest the list in FROM.")
    levels = [reader.columns[level.sql] for level in form.levels]
    keys = tuple(f"level{depth}" for depth in range(1, len(levels) + 1))
    mentions = work.subquery(
        "items/hierarchies/levels", rows=reader.rows, carried=reader.carried, levels=levels
    )
    start = prefix(form.alias) if form.alias else ""
    paths = work.table("items/hierarchies/paths", mentions=mentions, keys=keys, prefix=start)
    names = [level.name for level in form.levels]
    mapping = Mapping(
        mentions,
        keys,
        work.subquery("items/hierarchies/rollup", paths=paths, keys=keys, names=names),
        ancestry=work.subquery("items/hierarchies/rollup_ancestry", paths=paths, keys=keys)
        if keys[1:]
        else None,
        has_null_keys=True,
        is_prefixed=False,
    )
    types = dict(zip(keys, map(reader.type_of, form.levels), strict=True))
    return mapping.renamed(reader.recall.path_renaming(start, paths, types)) if reader.recall else mapping


def map_under(reader: Reader, form: Under, *, alone: bool) -> tuple[Mapping, Type]:
    """The mapping and the type of its labels, which is the items' own if they stand alone."""
    work, own = reader.work, reader.type_of(form.of)
    statement = open_files(replace(reader.statement, source=form.table, where=None), work)
    query = work.render("items/hierarchies/edge_source", form=form, source=statement.source)
    copied = work.copy("items/hierarchies/edge_source", statement.in_scope(query))
    families = {own.family, *(column.type.family for column in work.columns(copied))}
    as_text = Family.ENUM in families or (len(families) > 1 and not all(each.is_number for each in families))
    edges = work.table("items/hierarchies/edges", copied=copied, as_text=as_text)

    closure = _fixed_point(work, "closure", edges)
    _check_no_cycle(work, form, edges, closure)
    depths = _fixed_point(work, "depths", edges)
    mentions = reader.mentions([form.of])
    naming: dict[str, Any] = {"closure": closure, "prefix": None if alone else prefix(form.of.name)}
    items = work.table(
        "items/hierarchies/under",
        mentions=mentions,
        depths=depths,
        as_text=as_text,
        name=form.of.name,
        **naming,
    )
    ancestry = work.subquery("items/hierarchies/under_ancestry", parts=reader.parts, **naming)
    mapping = Mapping(mentions, ("value",), items, ancestry, may_repeat=reader.has_lists([form.of]))
    if reader.recall and not (alone or as_text):
        [node] = (column.type for column in work.columns(items) if column.name == "node")
        mapping = mapping.renamed(reader.recall.renaming([prefix(form.of.name)], items, "node", node))
    return mapping, own if alone and not as_text else TEXT


def _fixed_point(work: Workspace, name: str, edges: Table) -> Table:
    """The rows of a template without `known`, and all that it derives from those."""
    template = f"items/hierarchies/{name}"
    seed = work.render(template, edges=edges, known=None)
    if work.dialect != "spark":  # whose recursive queries can't drop repeats, and so wouldn't end on a cycle
        step = work.render(template, edges=edges, known="known")
        return work.store(
            template, work.render("items/hierarchies/recursive", seed=seed, step=step, edges=edges)
        )
    if work.dry:
        raise StatementError("UNDER can't be compiled for Spark. Write the hierarchy with ROLLUP.")
    known = work.store(template, seed)
    while True:
        step = work.render(template, edges=edges, known=known)
        more = work.table("items/hierarchies/grown", known=known, step=step)
        if more.rows == known.rows:
            return known
        work.drop(known)
        known = more


def _check_no_cycle(work: Workspace, form: Under, edges: Table, closure: Relation) -> None:
    parents = {row[0]: row[1] for row in work.fetch("items/hierarchies/cycle", edges=edges, closure=closure)}
    if not parents:
        return
    node, walked = min(parents), dict[str, None]()
    while node not in walked:
        walked[node] = None
        node = parents[node]
    cycle = list(walked)[list(walked).index(node) :]
    if len(cycle) > _LONGEST_SHOWN_CYCLE:
        cycle[_LONGEST_SHOWN_CYCLE:] = ["..."]
    raise DataError(
        f"{form.table} has a cycle: {' under '.join([*cycle, node])}. Remove one of these edges. "
        "A root has a NULL parent, or no row."
    )
