"""MINE ITEMSETS."""

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Relation, Table
from minesql.patterns.given import counted_sets
from minesql.patterns.kind import Extra, Job, PatternKind, Patterns
from minesql.patterns.measures import ITEMSET_MEASURES
from minesql.planner.binding import Vocabulary
from minesql.search import utility
from minesql.search.recount import supporting_baskets
from minesql.search.strategies import STRATEGIES, find_itemsets
from minesql.search.task import Sets

SETS = SqlFile("patterns/itemsets")


def find(job: Job) -> Patterns:
    sets = find_sets(job)
    return Patterns(SETS.patterns(sets=sets.relation, by_group=job.task.by_group), {"items": sets.coding})


def count(job: Job, given: Table) -> Patterns:
    return Patterns(SETS.patterns(sets=counted_sets(job, given)), {"items": job.work.macros("codings/lists")})


def find_sets(job: Job) -> Sets:
    """The itemsets, in a coding that the statement's expressions can read."""
    if job.value_floor:
        return utility.search(job.task, job.value_floor)
    sets = find_itemsets(job.task, job.condensation)
    if any(expression.find(exp.Query, exp.Any, exp.All) for expression in job.query.expressions):
        # DuckDB 1.5 can't unpack an outer query's word inside a subquery.
        listed = SETS.as_lists(sets=sets.relation, coding=sets.coding, by_group=job.task.by_group)
        return Sets(listed, job.work.macros("codings/lists"))
    return sets


def _baskets(job: Job, patterns: Patterns, keyed: Table, names: list[str]) -> Relation:
    listed = SETS.item_lists(patterns=keyed, coding=patterns.codings["items"])
    supporting = supporting_baskets(job.task, listed)
    return SETS.baskets(patterns=keyed, supporting=supporting, baskets=job.corpus.source.baskets)


BASKETS = Extra(("baskets",), _baskets)
_DEFAULTS = ("items", "size", "n", "n_total", "support")

ITEMSETS = PatternKind(
    Vocabulary(_DEFAULTS, frozenset((*_DEFAULTS, *ITEMSET_MEASURES)), ITEMSET_MEASURES),
    find,
    count,
    STRATEGIES,
    defining_lists=("items",),
    extras=(BASKETS,),
    finds_all_that_it_counts=True,
)
