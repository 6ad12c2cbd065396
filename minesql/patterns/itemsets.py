"""MINE ITEMSETS."""

from sqlglot import exp

from minesql.engines.workspace import Relation, Table
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import ITEMSET_MEASURES
from minesql.planner.binding import Vocabulary
from minesql.search.recount import supporting_baskets
from minesql.search.strategies import STRATEGIES, find_itemsets
from minesql.search.task import Sets


def find(job: Job) -> Patterns:
    sets = find_sets(job)
    return Patterns(job.work.subquery("patterns/itemsets", sets=sets.relation), {"items": sets.coding})


def find_sets(job: Job) -> Sets:
    """The itemsets, in a coding that the statement's expressions can read."""
    sets = find_itemsets(job.task, job.condensation)
    if any(expression.find(exp.Query, exp.Any, exp.All) for expression in job.query.expressions):
        # DuckDB 1.5 can't unpack an outer query's word inside a subquery.
        listed = job.work.subquery("patterns/listed_sets", sets=sets.relation, coding=sets.coding)
        return Sets(listed, job.work.macros("codings/lists"))
    return sets


def holders_of(job: Job, patterns: Patterns, keyed: Table) -> Relation:
    """pattern, basket for each basket that holds all of a pattern's items."""
    listed = job.work.subquery("patterns/listed_items", patterns=keyed, coding=patterns.codings["items"])
    return supporting_baskets(job.task, listed)


def _baskets(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    held = holders_of(job, patterns, keyed)
    return job.work.subquery(
        "patterns/baskets", patterns=keyed, holders=held, baskets=job.corpus.source.baskets
    )


BASKETS = Extra(("baskets",), _baskets)
_DEFAULTS = ("items", "size", "n", "n_total", "support")

ITEMSETS = PatternKind(
    Vocabulary(_DEFAULTS, frozenset((*_DEFAULTS, *ITEMSET_MEASURES)), ITEMSET_MEASURES),
    find,
    STRATEGIES,
    tie_breakers=("items",),
    extras=(BASKETS,),
    finds_all_that_it_counts=True,
)
