"""Four ways to count candidates. Each keeps where patterns end, and never rescans a sequence.

A candidate is a row (pattern, parent, item, joins). The pattern of one item has that item's number.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.search.sequences.events import Events, Shape
from minesql.search.task import WORD_BITS

PAIRS = SqlFile("search/sequences/pairs")
ENDS = SqlFile("search/sequences/ends")
PACKED = SqlFile("search/sequences/packed")
CONDITIONAL = SqlFile("search/sequences/conditional")
LINKS = SqlFile("search/sequences/links")
_WORDS = 4  # per row: enough to make a join cheap beside the arithmetic
_MOST_WORDS = 16
_MOST_HOP_MASKS = 128
_FEW_REPEATS = 1.25  # events of an item in a sequence that holds it
_FEW_PAIRS = 10  # for each event; such short sequences pack so many to a row that links aren't worth making
_MANY_PAIRS = 200  # for each event; most of so many links would be of no use
_SHORT_SEQUENCE = 8  # events; a shorter one has too few rare items to lose
_PATHS_PER_COPY = (
    1500  # conditional databases pay with this many paths of two pairs for each copy of the events
)
_FEW_EVENTS = 3  # in a slot


class Matcher(ABC):
    description: str
    most_skips = 4  # how many of a candidate's subsequences are worth looking up before it is counted
    by_rarest = False  # a pattern has ends for each `rarest` item that its candidates have

    def __init__(self, work: Workspace, events: Events) -> None:
        self._work = work
        self._events = events

    @property
    def counts_pairs_exactly(self) -> bool:
        return not (self._events.clock.is_bounded or self._events.has_ties)

    def pairs(self, least_n: int | Sql) -> Table:
        """The patterns of two items that may be frequent."""
        events, is_bounded = self._events, self._events.clock.is_bounded
        return self._work.table(
            PAIRS.frequent(
                events=events.table,
                reaches=self._reaches() if is_bounded else None,
                spans=None if is_bounded else self._spans,
                least_n=least_n,
                stride=events.stride,
                has_ties=events.has_ties,
            )
        )

    def for_triples(self, pairs: Table, items: Table) -> "Matcher":
        """The matcher to go on with, if every subsequence of a candidate will have been a candidate."""
        return self

    @property
    @abstractmethod
    def singles(self) -> Table:
        """The ends of the patterns of one item."""

    @abstractmethod
    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        """Where the patterns end, given where their parents do."""

    @abstractmethod
    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        """pattern, n."""

    def _reaches(self) -> Relation:
        """item, earliest, latest: the slots where a second element may start."""
        return self._events.table

    @cached_property
    def _spans(self) -> Table:
        return self._work.table(PAIRS.spans(events=self._events.table))


class Ends(Matcher):
    """A row for each end of a match. It takes any timing and any length of sequence."""

    description = "ends: a row for each place where a match ends"

    @cached_property
    def singles(self) -> Table:
        events = self._events
        return self._ends(ENDS.singles(events=events.table, clock=events.clock))

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        return self._ends(self._matches(parent_ends, patterns, self._events.table))

    def supporting(self, parent_ends: Table, candidates: Relation) -> Relation:
        """pattern, sequence. With no deadline, only an item's last event need be tried."""
        followers = self._events.table if self._events.clock.is_bounded else self._spans
        return ENDS.supporting(
            matches=self._matches(parent_ends, candidates, followers),
            may_repeat=not self.counts_pairs_exactly,
        )

    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        return ENDS.counts(supporting=self.supporting(parent_ends, candidates))

    def _ends(self, matches: Relation) -> Table:
        clock = self._events.clock
        return self._work.table(ENDS.ends(matches=matches, clock=clock))

    def _matches(self, ends: Table, candidates: Relation, followers: Table) -> Relation:
        # Either look at each event in a slot, or look there for each candidate's item: whichever are fewer.
        events, by_event = self._events, True
        if events.shape and (per_slot := (events.table.rows or 0) / max(events.shape.slots, 1)) > _FEW_EVENTS:
            by_event = per_slot < self._work.estimate(ENDS.fan_out(candidates=candidates), default=0)
        return ENDS.matches(
            ends=ends,
            candidates=candidates,
            events=events.table,
            followers=followers,
            by_event=by_event,
            clock=events.clock,
            stride=events.stride,
            has_ties=events.has_ties,
        )

    def _reaches(self) -> Relation:
        return ENDS.reaches(singles=self.singles)


class _Blocks(NamedTuple):
    blocks: Table
    cells: Table  # a row for each block and item in it


class Packed(Matcher):
    """A bit for each slot, with many short sequences to a row, after SPAM. Gaps are shifts."""

    description = "packed: a bit for each time, as the sequences and their gaps are short"

    def __init__(self, work: Workspace, events: Events, words: int, hops: range) -> None:
        super().__init__(work, events)
        self._words = words
        self._hops = hops

    def for_triples(self, pairs: Table, items: Table) -> Matcher:
        events, sequences = self._events.table.rows or 0, self._events.sequences.rows or 0
        if self.counts_pairs_exactly and not self._hops and events >= _SHORT_SEQUENCE * sequences:
            for copied, paths in self._work.advice(CONDITIONAL.worth(pairs=pairs)):
                if paths * events > _PATHS_PER_COPY * copied:
                    return Conditional(self, pairs, items)
        return self

    @property
    def singles(self) -> Table:
        return self._packed.cells

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        return self._work.table(PACKED.ends(matches=self._matches(parent_ends, patterns), words=self._words))

    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        return PACKED.counts(matches=self._matches(parent_ends, candidates), words=self._words)

    @cached_property
    def _packed(self) -> _Blocks:
        work, events, words = self._work, self._events, self._words
        layout = work.table(PACKED.layout(extents=events.extents, sequences=events.sequences, words=words))
        placed = PACKED.placed(events=events.table, layout=layout, words=words)
        blocks = PACKED.blocks(
            layout=layout, placed=placed, stride=events.stride, hops=self._hops, words=words
        )
        cells = PACKED.cells(placed=placed, words=words, stride=events.stride)
        return _Blocks(work.table(blocks), work.table(cells))

    def _matches(self, ends: Table, candidates: Relation) -> Relation:
        words, has_ties = self._words, self._events.has_ties
        openings = PACKED.openings(
            ends=ends,
            blocks=self._packed.blocks,
            candidates=candidates,
            has_ties=has_ties,
            words=words,
            hops=self._hops,
            database_stride=self._events.stride if self.by_rarest else None,
        )
        return PACKED.matches(
            openings=openings, candidates=candidates, cells=self._packed.cells, has_ties=has_ties, words=words
        )


class Conditional(Packed):
    """Packed, with each pattern sought only in the conditional database of its rarest item."""

    description = "conditional: a bit for each time, among the sequences that hold a pattern's rarest item"
    by_rarest = True

    def __init__(self, whole: Packed, pairs: Table, items: Table) -> None:
        super().__init__(whole._work, whole._events, whole._words, whole._hops)
        self._spans, self._pairs, self._items = whole._spans, pairs, items

    @cached_property
    def _packed(self) -> _Blocks:
        work, items, words = self._work, self._items, self._words
        databases = CONDITIONAL.databases(pairs=self._pairs, items=items)
        projections = work.table(
            CONDITIONAL.projections(
                events=self._events.table, spans=self._spans, items=items, databases=databases, words=words
            )
        )
        layout = work.table(CONDITIONAL.layout(projections=projections))
        blocks = work.table(CONDITIONAL.blocks(layout=layout, items=items))
        cells = work.table(
            CONDITIONAL.cells(projections=projections, layout=layout, blocks=blocks, items=items, words=words)
        )
        work.release(projections, layout)
        return _Blocks(blocks, cells)

    def _matches(self, ends: Table, candidates: Relation) -> Relation:
        ranked = CONDITIONAL.candidates(candidates=candidates, items=self._items, stride=self._events.stride)
        return super()._matches(ends, ranked)


class Links(Matcher):
    """A bit for each sequence. It takes one-item elements without timing, if items seldom repeat."""

    description = "links: a bit for each sequence, as there is no timing and items seldom repeat"
    most_skips = 1

    def __init__(self, work: Workspace, events: Events, longest: int) -> None:
        super().__init__(work, events)
        self._longest = longest
        stride, slots = events.stride, (events.table.rows or 0) + 1
        nodes = work.table(
            LINKS.nodes(
                events=events.table, extents=events.extents, words=_WORDS, longest=longest, stride=stride
            )
        )
        self._links = work.table(
            LINKS.links(nodes=nodes, slots=slots, words=_WORDS, longest=longest, stride=stride)
        )
        self._singles = work.table(LINKS.singles(nodes=nodes, words=_WORDS, longest=longest, stride=stride))
        work.release(nodes)

    @property
    def singles(self) -> Table:
        return self._singles

    def pairs(self, least_n: int | Sql) -> Table:
        work, every_link, stride = self._work, self._links, self._events.stride
        pairs = work.table(
            LINKS.pairs(links=every_link, least_n=least_n, words=_WORDS, longest=self._longest, stride=stride)
        )
        self._links = work.table(LINKS.useful(links=every_link, pairs=pairs, words=_WORDS, stride=stride))
        work.release(every_link)
        return pairs

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        return self._work.table(LINKS.ends(matches=self._matches(parent_ends, patterns), words=_WORDS))

    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        return LINKS.counts(matches=self._matches(parent_ends, candidates), words=_WORDS)

    def _matches(self, ends: Table, candidates: Relation) -> Relation:
        return LINKS.matches(
            ends=ends, candidates=candidates, links=self._links, words=_WORDS, stride=self._events.stride
        )


def choose_matcher(work: Workspace, events: Events, items: Table | None = None) -> Matcher:
    """The fastest matcher for this data. `items` are given if candidates will grow from its pairs."""
    clock, shape = events.clock, events.shape
    is_open_ended = clock.min_gap and not clock.max_gap
    if not shape or not shape.slots or clock.max_span or clock.width or is_open_ended:
        return Ends(work, events)
    if items and not clock.max_gap and not events.has_ties and _suits_links(work, events, shape, items):
        return Links(work, events, shape.longest)
    words = max(_WORDS, -(-shape.longest // WORD_BITS))
    hops = range(1, max(shape.reach, 1) + 1) if clock.max_gap else range(0)
    if words <= _MOST_WORDS and words * len(hops) <= _MOST_HOP_MASKS:
        return Packed(work, events, words, hops)
    return Ends(work, events)


def _suits_links(work: Workspace, events: Events, shape: Shape, items: Table) -> bool:
    sequences = events.sequences.rows or 0
    return (
        _FEW_PAIRS * shape.slots <= shape.pairs <= _MANY_PAIRS * shape.slots
        and sequences * (shape.longest * events.stride) ** 2 < 2**61  # so that a link's key fits
        and work.estimate(LINKS.repeats(events=events.table, items=items), default=0) <= _FEW_REPEATS
    )
