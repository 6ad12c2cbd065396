"""MINE ITEMSETS OF MIN_APRIORI(item, amount)."""

from dataclasses import replace

from minesql.engines.workspace import Table, Workspace
from minesql.errors import StatementError
from minesql.items.corpus import Corpus
from minesql.patterns.given import counted_sets
from minesql.patterns.itemsets import BASKETS, SETS
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.measures import ITEMSET_MEASURES, SUPPORT
from minesql.planner.binding import Query, Vocabulary
from minesql.planner.pushdown import Abilities
from minesql.search.amounts import AMOUNTS, WHOLE, search, supports


def rescale(work: Workspace, corpus: Corpus, query: Query) -> Corpus:
    """The corpus with each item's amounts as shares of their sum, and with counts out of WHOLE."""
    shares = work.table(AMOUNTS.shares(occurrences=corpus.occurrences))
    items = work.table(
        AMOUNTS.items(items=corpus.items, shares=shares, attributes=query.attributes, whole=WHOLE)
    )
    parts = work.table(AMOUNTS.parts(parts=corpus.source.parts, keys=query.partition_keys, whole=WHOLE))
    thresholds = work.table(AMOUNTS.parts(parts=corpus.thresholds, keys=["min_n"], whole=WHOLE))
    source = replace(corpus.source, parts=parts)
    return replace(corpus, source=source, thresholds=thresholds, items=items, occurrences=shares)


def find(job: Job) -> Patterns:
    if job.condensation:
        raise StatementError(f"MIN_APRIORI goes with plain ITEMSETS, not with {job.condensation} ones.")
    sets = search(job.task)
    return Patterns(SETS.patterns(sets=sets.relation), {"items": sets.coding})


def count(job: Job, given: Table) -> Patterns:
    sets = counted_sets(job, given, supports)
    return Patterns(SETS.patterns(sets=sets), {"items": job.work.macros("codings/lists")})


_DEFAULTS = ("items", "size", "support")
_REFUSED = {
    name: f"MIN_APRIORI adds up amounts and counts no baskets, so there is no {name}. Use support."
    for name in ("n", "n_total", *ITEMSET_MEASURES.keys() - SUPPORT.keys())
}

MIN_APRIORI = PatternKind(
    Vocabulary(_DEFAULTS, frozenset(_DEFAULTS), SUPPORT, refused=_REFUSED),
    find,
    count,
    {"auto": Abilities()},
    defining_lists=("items",),
    default_order="support DESC",
    top_k_measures=("support",),
    extras=(BASKETS,),
    finds_all_that_it_counts=True,
    rescale=rescale,
)
