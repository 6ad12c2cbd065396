"""Three ways to count candidates. Each keeps where patterns end, and never rescans a sequence.

A candidate is a row (pattern, parent, item, joins). The pattern of one item has that item's number.
"""

from abc import ABC, abstractmethod
from functools import cached_property

from minesql.engines.templates import Sql, SqlFile
from minesql.engines.workspace import Relation, Table, Workspace
from minesql.search.sequences.events import Events, Shape
from minesql.search.task import WORD_BITS

PAIRS = SqlFile("search/sequences/pairs")
ENDS = SqlFile("search/sequences/ends")
PACKED = SqlFile("search/sequences/packed")
LINKS = SqlFile("search/sequences/links")
_WORDS = 4  # per row: enough to make a join cheap beside the arithmetic
_MOST_WORDS = 16
_MOST_HOP_MASKS = 128
_MOST_LINKS_PER_PAIR = 2
_SHORT_SEQUENCE = 10  # slots; shorter ones pack so many to a row that links aren't worth making
_FEW_EVENTS = 3  # in a slot


class Matcher(ABC):
    description: str
    singles: Table  # the ends of the patterns of one item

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

    def __init__(self, work: Workspace, events: Events) -> None:
        super().__init__(work, events)
        singles = ENDS.singles(events=events.table, clock=events.clock)
        self.singles = work.table(ENDS.ends(matches=singles, clock=events.clock))

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        matches = self._matches(parent_ends, patterns, self._events.table)
        return self._work.table(ENDS.ends(matches=matches, clock=self._events.clock))

    def supporting(self, parent_ends: Table, candidates: Relation) -> Relation:
        """pattern, sequence. With no deadline, only an item's last event need be tried."""
        followers = self._events.table if self._events.clock.is_bounded else self._spans
        return ENDS.supporting(matches=self._matches(parent_ends, candidates, followers))

    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        return ENDS.counts(supporting=self.supporting(parent_ends, candidates))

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


class Packed(Matcher):
    """A bit for each slot, with many short sequences to a row, after SPAM. Gaps are shifts."""

    description = "packed: a bit for each time, as the sequences and their gaps are short"

    def __init__(self, work: Workspace, events: Events, words: int, hops: range) -> None:
        super().__init__(work, events)
        self._words = words
        self._hops = hops
        layout = work.table(PACKED.layout(extents=events.extents, sequences=events.sequences, words=words))
        placed = PACKED.placed(events=events.table, layout=layout, words=words)
        self._blocks = work.table(
            PACKED.blocks(layout=layout, placed=placed, stride=events.stride, hops=hops, words=words)
        )
        self.singles = work.table(PACKED.items(placed=placed, words=words))

    def ends(self, parent_ends: Table, patterns: Relation) -> Table:
        return self._work.table(PACKED.ends(matches=self._matches(parent_ends, patterns), words=self._words))

    def counts(self, parent_ends: Table, candidates: Relation) -> Relation:
        return PACKED.counts(matches=self._matches(parent_ends, candidates), words=self._words)

    def _matches(self, ends: Table, candidates: Relation) -> Relation:
        words, stride, has_ties = self._words, self._events.stride, self._events.has_ties
        openings = PACKED.openings(
            ends=ends,
            blocks=self._blocks,
            candidates=candidates,
            has_ties=has_ties,
            words=words,
            hops=self._hops,
        )
        return PACKED.matches(
            openings=openings,
            candidates=candidates,
            items=self.singles,
            has_ties=has_ties,
            words=words,
            stride=stride,
        )


class Links(Matcher):
    """A bit for each sequence. It takes one-item elements without timing, if items seldom repeat."""

    description = "links: a bit for each sequence, as there is no timing and items seldom repeat"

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
        self.singles = work.table(LINKS.singles(nodes=nodes, words=_WORDS, longest=longest, stride=stride))
        work.release(nodes)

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


def choose_matcher(work: Workspace, events: Events, *, from_pairs: bool) -> Matcher:
    """The fastest matcher for this data. `from_pairs` says that candidates will grow from its pairs."""
    clock, shape = events.clock, events.shape
    is_open_ended = clock.min_gap and not clock.max_gap
    if not shape or not shape.slots or clock.max_span or clock.width or is_open_ended:
        return Ends(work, events)
    if from_pairs and not clock.max_gap and not events.has_ties and _suits_links(events, shape):
        return Links(work, events, shape.longest)
    words = max(_WORDS, -(-shape.longest // WORD_BITS))
    hops = range(1, max(shape.reach, 1) + 1) if clock.max_gap else range(0)
    if words <= _MOST_WORDS and words * len(hops) <= _MOST_HOP_MASKS:
        return Packed(work, events, words, hops)
    return Ends(work, events)


def _suits_links(events: Events, shape: Shape) -> bool:
    sequences = events.sequences.rows or 0
    return (
        shape.slots >= _SHORT_SEQUENCE * sequences
        and shape.links <= _MOST_LINKS_PER_PAIR * shape.pairs
        and sequences * (shape.longest * events.stride) ** 2 < 2**61  # so that a link's key fits
    )
