"""BINS and RANGES. Every method ends in a table of cut points, and the items follow from that alone."""

from __future__ import annotations

import re

from sqlglot import exp

from minesql.engines.base import Family, Type
from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.errors import StatementError
from minesql.items.mapping import Mapping, Reader, prefix
from minesql.items.recall import RECALL, Recall, is_number, named_type, scale_of, wide_enough
from minesql.language.item_forms import Bins

BINS = SqlFile("items/bins")
CUT_POINTS = SqlFile("items/cut_points")
_CLUSTER_GROUPS = 512  # up to this many different values, clustering is exact
_INTERVAL = re.compile(r"(?:\(-inf|\[([^,]+)),(?:inf|([^,]+))\)")


def map_bins(reader: Reader, form: Bins) -> Mapping:
    work, name, raw = reader.work, form.of.name, reader.type_of(form.of)
    if not raw.family.is_number and not raw.family.is_temporal:
        raise StatementError(
            f"{'RANGES' if form.runs else 'BINS'} needs numbers, dates or times, but {form.of.sql} is "
            f"{raw.sql}. Convert it with CAST, or use it as a plain attribute."
        )
    of = named_type("double", Family.FLOAT, work) if raw.family == Family.FLOAT else raw
    mentions = BINS.mentions(mentions=reader.mentions([form.of]), carried=reader.carried, type=raw)
    cuts = _given_cuts(reader, form, of) if form.cuts else None
    intervals = None
    if reader.recall and not form.names:
        cuts, intervals, of = _recalled(reader, reader.recall, form, of, cuts)
    elif cuts is None:
        cuts = reader.fitted.relations[f"cut points of {name}"] = _fit(work, form, mentions, of)
    bins = work.table(BINS.bins(cuts=cuts, parts=reader.parts, type=of))
    binned = work.table(BINS.binned(mentions=mentions, bins=bins))
    runs: Relation = BINS.runs(bins=bins, prefix=prefix(name), names=form.names, is_ranges=form.runs)
    if intervals:
        runs = work.table(RECALL.runs(intervals=intervals, bins=bins, runs=runs))
    return Mapping(
        binned,
        ("bin",),
        work.table(BINS.items(runs=runs, binned=binned, name=name)),
        ancestry=BINS.pairs(runs=runs, nested=True) if form.runs else None,
        rivals=BINS.pairs(runs=runs, nested=False) if form.runs else None,
        may_repeat=reader.has_lists([form.of]),
    )


def _given_cuts(reader: Reader, form: Bins, of: Type) -> Relation:
    work = reader.work
    is_typed = of.family != Family.INTEGER and of.family != Family.DECIMAL  # 2.5 may cut integers
    if any(cut.is_number if of.family.is_temporal else cut.is_string for cut in form.cuts):
        raise StatementError(f"{form.of.sql} is {of.sql}, so its cut points must be too.")
    written = [f"CAST({cut} AS {of.sql})" if is_typed else cut for cut in map(work.translate, form.cuts)]
    given = BINS.given(cuts=written)
    if work.check(BINS.misplaced(given=given), fault="cut points must ascend, with no repeat and no NULL"):
        cuts = exp.Array(expressions=[cut.copy() for cut in form.cuts]).sql("duckdb")
        raise StatementError(f"The cut points {cuts} must ascend, with no repeat and no NULL.")
    return BINS.everywhere(given=given, parts=reader.parts)


def _recalled(
    reader: Reader, recall: Recall, form: Bins, of: Type, given: Relation | None
) -> tuple[Relation, Table | None, Type]:
    """The cut points of saved patterns, the intervals in their labels, and the type of both."""
    work, start, title = reader.work, prefix(form.of.name), f"cut points of {form.of.name}"
    found = filter(None, map(_INTERVAL.fullmatch, recall.values(start)))
    listed = [(start + interval[0], interval[0], interval[1], interval[2]) for interval in found]
    texts = [*recall.fitted_texts(title), *(bound for entry in listed for bound in entry[2:] if bound)]
    for text in texts:
        if is_number(text) != of.family.is_number:
            raise StatementError(
                f"The saved patterns cut {form.of.name} at {text}, but here it is {of.sql}. Use CAST."
            )
    of = wide_enough(of, texts, work)
    if given is None and title in recall.fitted:
        given = reader.fitted.recalled(title, recall, of)
    if not listed:  # the patterns that are left don't name this attribute
        return given or RECALL.fitted_values(rows=[], parts=reader.parts, keys=[], type=of), None, of
    intervals = work.table(RECALL.intervals(intervals=listed, wanted=recall.wanted(), type=of))
    return RECALL.cuts(intervals=intervals, known=given), intervals, of


def _fit(work: Workspace, form: Bins, mentions: Relation, of: Type) -> Table:
    scale = scale_of(of)
    values = work.table(CUT_POINTS.distinct_values(mentions=mentions, type=of, scale=scale))
    if form.method == "cluster":
        chosen = _cluster(work, values, form.count)
    elif form.method == "width":
        chosen = CUT_POINTS.equal_width(values=values, count=form.count, type=of, scale=scale)
    else:
        chosen = CUT_POINTS.equal_depth(values=values, count=form.count)
    return work.table(CUT_POINTS.cuts(chosen=chosen, type=of))


def _cluster(work: Workspace, values: Table, count: int) -> Relation:
    """Least squares by dynamic programming: a step finds the best way to end one more bin at each value."""
    groups = work.table(CUT_POINTS.cluster_groups(values=values, most=_CLUSTER_GROUPS))
    best = None
    for _ in range(count):
        best = work.table(CUT_POINTS.cluster_step(groups=groups, fewer=best))
    return CUT_POINTS.clusters(groups=groups, best=best, count=count)
