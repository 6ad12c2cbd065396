"""ROLLUP and UNDER: a value gives its own item and one for each ancestor."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from minesql.engines.base import Family, Type
from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import DataError, StatementError
from minesql.files.opening import open_files
from minesql.items.mapping import TEXT, Mapping, Reader, prefix
from minesql.language.item_forms import Rollup, Under

HIERARCHIES = SqlFile("items/hierarchies")
_LONGEST_SHOWN_CYCLE = 20


def map_rollup(reader: Reader, form: Rollup) -> Mapping:
    work = reader.work
    if reader.has_lists(form.levels):
        raise StatementError("ROLLUP takes one value for each level, not a list. Unnest the list in FROM.")
    levels = [reader.columns[level.sql] for level in form.levels]
    keys = tuple(f"level{depth}" for depth in range(1, len(levels) + 1))
    mentions = HIERARCHIES.levels(rows=reader.rows, carried=reader.carried, levels=levels)
    start = prefix(form.alias) if form.alias else ""
    paths = work.table(HIERARCHIES.paths(mentions=mentions, keys=keys, prefix=start))
    names = [level.name for level in form.levels]
    mapping = Mapping(
        mentions,
        keys,
        HIERARCHIES.rollup(paths=paths, keys=keys, names=names),
        ancestry=HIERARCHIES.rollup_ancestry(paths=paths, keys=keys) if keys[1:] else None,
        has_null_keys=True,
        is_prefixed=False,
    )
    types = dict(zip(keys, map(reader.type_of, form.levels), strict=True))
    return mapping.renamed(reader.recall.path_renaming(start, paths, types)) if reader.recall else mapping


def map_under(reader: Reader, form: Under, *, alone: bool) -> tuple[Mapping, Type]:
    """The mapping and the type of its labels, which is the items' own if they stand alone."""
    work, own = reader.work, reader.type_of(form.of)
    statement = open_files(replace(reader.statement, source=form.table, where=None), work)
    query = HIERARCHIES.edge_source(child=form.child.sql, parent=form.parent.sql, source=statement.source)
    copied = work.copy(query.name, statement.in_scope(work.render(query)))
    families = {own.family, *(column.type.family for column in work.columns(copied))}
    as_text = Family.ENUM in families or (len(families) > 1 and not all(each.is_number for each in families))
    edges = work.table(HIERARCHIES.edges(copied=copied, as_text=as_text))

    closure = _fixed_point(
        work,
        HIERARCHIES.closure(edges=edges),
        lambda known: HIERARCHIES.further_ancestors(edges=edges, known=known),
    )
    _check_no_cycle(work, form, edges, closure)
    depths = _fixed_point(
        work,
        HIERARCHIES.depths(edges=edges),
        lambda known: HIERARCHIES.further_depths(edges=edges, known=known),
    )
    mentions = reader.mentions([form.of])
    start = None if alone else prefix(form.of.name)
    items = work.table(
        HIERARCHIES.under(
            mentions=mentions,
            depths=depths,
            as_text=as_text,
            name=form.of.name,
            closure=closure,
            prefix=start,
        )
    )
    ancestry = HIERARCHIES.under_ancestry(parts=reader.parts, closure=closure, prefix=start)
    mapping = Mapping(mentions, ("value",), items, ancestry, may_repeat=reader.has_lists([form.of]))
    if reader.recall and start and not as_text:
        [node] = (column.type for column in work.columns(items) if column.name == "node")
        mapping = mapping.renamed(reader.recall.renaming([start], items, "node", node))
    return mapping, own if alone and not as_text else TEXT


def _fixed_point(work: Workspace, seed: Sql, step: Callable[[Relation], Sql]) -> Table:
    """The rows of a seed, and all that a step derives from those that are known."""
    if work.abilities.recursion_drops_repeats:
        return work.store(
            seed.name, work.render(HIERARCHIES.recursive(seed=seed, step=step("known"), name="known"))
        )
    work.require_data("UNDER can't be compiled for this engine. Write the hierarchy with ROLLUP.")
    known = work.table(seed)
    while (more := work.table(HIERARCHIES.grown(known=known, step=step(known)))).rows != known.rows:
        work.drop(known)
        known = more
    return known


def _check_no_cycle(work: Workspace, form: Under, edges: Table, closure: Relation) -> None:
    parents: dict[str, str] = dict(
        work.check(HIERARCHIES.cycle(edges=edges, closure=closure), fault="the hierarchy has a cycle")
    )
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
