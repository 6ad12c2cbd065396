"""Three ways to count candidates. Each keeps where patterns end, and never rescans a sequence.

A candidate is a row (pattern, parent, item, joins). The pattern of one item has that item's number.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from minesql.engines.workspace import Relation, Table, Workspace
from minesql.search.sequences.events import Events, Shape
from minesql.search.task import WORD_BITS

_WORDS = 4  # per row: enough to make a join cheap beside the arithmetic
_MOST_WORDS = 16
_MOST_HOP_MASKS = 128
_MOST_LINKS_PER_PAIR = 2
_SHORT_SEQUENCE = 10  # slots; shorter ones pack so many to a row that links aren't worth making
_FEW_EVENTS = 3  # in a slot


class Kernel(ABC):
    folder: str
    description: str
    singles: Table  # the ends of the patterns of one item

    def __init__(self, work: Workspace, events: Events, /, **values: Any) -> None:
        self._work = work
        self._events = events
        self._values: dict[str, Any] = {
            "clock": events.clock,
            "stride": events.stride,
            "has_ties": events.has_ties,
            **values,
        }

    @property
    def counts_pairs_exactly(self) -> bool:
        return not (self._events.clock.is_bounded or self._events.has_ties)

    def pairs(self, least_n: int | str) -> Table:
        """The patterns of two items that may be frequent."""
        is_bounded = self._events.clock.is_bounded
        return self._work.table(
            "search/sequences/pairs",
            events=self._events.table,
            reaches=self._reaches() if is_bounded else None,
            spans=None if is_bounded else self._spans,
            least_n=least_n,
            stride=self._events.stride,
            has_ties=self._events.has_ties,
        )

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        return self._table("ends", matches=self.matches(parent_ends, patterns))

    def counts(self, parent_ends: Table, candidates: Relation) -> str:
        """A relation of (pattern, n)."""
        return self._subquery("counts", matches=self.matches(parent_ends, candidates))

    @abstractmethod
    def matches(self, parent_ends: Table, candidates: Relation) -> str: ...

    def _reaches(self) -> Relation:
        """item, earliest, latest: the slots where a second element may start."""
        return self._events.table

    @cached_property
    def _spans(self) -> Table:
        return self._work.table("search/sequences/spans", events=self._events.table)

    def _table(self, template: str, **values: Any) -> Table:
        return self._work.table(self._path(template), **self._values | values)

    def _subquery(self, template: str, **values: Any) -> str:
        return self._work.subquery(self._path(template), **self._values | values)

    def _path(self, template: str) -> str:
        return f"search/sequences/{self.folder}/{template}"


class EndsKernel(Kernel):
    """A row for each end of a match. It takes any timing and any length of sequence."""

    folder = "ends"
    description = "ends: a row for each place where a match ends"

    def __init__(self, work: Workspace, events: Events) -> None:
        super().__init__(work, events, events=events.table)
        self.singles = self._table("ends", matches=self._subquery("singles"))

    def matches(self, parent_ends: Table, candidates: Relation) -> str:
        return self._matches(parent_ends, candidates, self._events.table)

    def holders(self, parent_ends: Table, candidates: Relation) -> str:
        """A relation of (pattern, sequence). With no deadline, only an item's last event need be tried."""
        followers = self._events.table if self._events.clock.is_bounded else self._spans
        return self._subquery("holders", matches=self._matches(parent_ends, candidates, followers))

    def counts(self, parent_ends: Table, candidates: Relation) -> str:
        return self._subquery("counts", holders=self.holders(parent_ends, candidates))

    def _matches(self, ends: Table, candidates: Relation, followers: Table) -> str:
        # Either look at each event in a slot, or look there for each candidate's item: whichever are fewer.
        shape, by_event = self._events.shape, True
        if shape and (events_per_slot := (self._events.table.rows or 0) / max(shape.slots, 1)) > _FEW_EVENTS:
            [(siblings,)] = self._work.fetch(self._path("fan_out"), candidates=candidates)
            by_event = events_per_slot < siblings
        return self._subquery(
            "matches", ends=ends, candidates=candidates, followers=followers, by_event=by_event
        )

    def _reaches(self) -> Relation:
        return self._subquery("reaches", singles=self.singles)


class PackedKernel(Kernel):
    """A bit for each slot, with many short sequences to a row, after SPAM. Gaps are shifts."""

    folder = "packed"
    description = "packed: a bit for each time, as the sequences and their gaps are short"

    def __init__(self, work: Workspace, events: Events, words: int, hops: range) -> None:
        super().__init__(work, events, words=words, hops=hops)
        layout = self._table("layout", extents=events.extents, sequences=events.sequences)
        placed = self._subquery("placed", events=events.table, layout=layout)
        self._shelves = self._table("shelves", layout=layout, placed=placed)
        self.singles = self._table("items", placed=placed)

    def matches(self, parent_ends: Table, candidates: Relation) -> str:
        openings = self._subquery("openings", ends=parent_ends, shelves=self._shelves, candidates=candidates)
        return self._subquery("matches", openings=openings, candidates=candidates, items=self.singles)


class LinksKernel(Kernel):
    """A bit for each sequence. It takes one-item elements without timing, if items seldom repeat."""

    folder = "links"
    description = "links: a bit for each sequence, as there is no timing and items seldom repeat"

    def __init__(self, work: Workspace, events: Events, longest: int) -> None:
        super().__init__(work, events, words=_WORDS, longest=longest)
        nodes = self._table("nodes", events=events.table, extents=events.extents)
        self._links = self._table("links", nodes=nodes, slots=(events.table.rows or 0) + 1)
        self.singles = self._table("singles", nodes=nodes)
        work.release(nodes)

    def pairs(self, least_n: int | str) -> Table:
        every_link = self._links
        pairs = self._table("pairs", links=every_link, least_n=least_n)
        self._links = self._table("useful", links=every_link, pairs=pairs)
        self._work.release(every_link)
        return pairs

    def matches(self, parent_ends: Table, candidates: Relation) -> str:
        return self._subquery("matches", ends=parent_ends, candidates=candidates, links=self._links)


def choose_kernel(work: Workspace, events: Events, *, from_pairs: bool) -> Kernel:
    """The fastest kernel that takes this data. `from_pairs` says that candidates will grow from its pairs."""
    clock, shape = events.clock, events.shape
    is_open_ended = clock.min_gap and not clock.max_gap
    if not shape or not shape.slots or clock.max_span or clock.width or is_open_ended:
        return EndsKernel(work, events)
    if from_pairs and not clock.max_gap and not events.has_ties and _suits_links(events, shape):
        return LinksKernel(work, events, shape.longest)
    words = max(_WORDS, -(-shape.longest // WORD_BITS))
    hops = range(1, max(shape.reach, 1) + 1) if clock.max_gap else range(0)
    if words <= _MOST_WORDS and words * len(hops) <= _MOST_HOP_MASKS:
        return PackedKernel(work, events, words, hops)
    return EndsKernel(work, events)


def _suits_links(events: Events, shape: Shape) -> bool:
    sequences = events.sequences.rows or 0
    return (
        shape.slots >= _SHORT_SEQUENCE * sequences
        and shape.links <= _MOST_LINKS_PER_PAIR * shape.pairs
        and sequences * (shape.longest * events.stride) ** 2 < 2**61  # so that a link's key fits
    )
