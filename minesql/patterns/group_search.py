"""Searches a comparison's groups on their own, where a threshold or a top-k bounds a group's count.

2% of a small group is a far higher threshold than the same count is among all the baskets.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product

from sqlglot import exp

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import Table
from minesql.errors import TooManyPatternsError
from minesql.language.statement import Condensation, Statement
from minesql.patterns.compared_values import ValueTopK, select_most_moved
from minesql.patterns.group_counts import COMPARISON, count_lists, counted_lists, group_columns, group_task
from minesql.patterns.itemsets import ITEMSETS
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.selection import Selection
from minesql.patterns.sequences import SEQUENCES
from minesql.patterns.twins import Twins, without
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query
from minesql.planner.bounds import GROUPS, Floor, Floors, TopK, least_count
from minesql.planner.expressions import bare, name_of
from minesql.planner.plan import Plan, Policy
from minesql.planner.pruning import Pruning
from minesql.planner.pushdown import Class, Verdict
from minesql.search.groups import MOST_BASKETS
from minesql.search.task import Budget, Task

SEARCH = SqlFile("patterns/group_search")
_MOST_COVERS = 16
_WORTH_SPLITTING = 1.5  # how many times higher a share the groups' thresholds must be than the pooled one
_STEP = 0.5  # each share that a top-k tries is this much of the last
_LEAST_STEP = 0.9
_SMALLEST_TRIAL = 200_000  # patterns that a pass may hold before it counts as too large
_GROWTH_PER_PASS = 20
_Found = dict[str, Patterns]  # by search. Those of "test" and "control" have that group's counts


@dataclass(frozen=True)
class GroupTopK(TopK):
    """A top-k by a difference. Its `rank` is at most the greater of a pattern's supports in the `groups`."""

    rank: exp.Expr
    groups: tuple[str, ...]


def group_top_k(query: Query, statement: Statement, kind: PatternKind) -> TopK | None:
    """The top-k by a difference, if the statement asks for one that bounds the search."""
    order = [entry for entry in query.order if name_of(entry.this) not in query.partition_keys]
    if not statement.compare or query.limit is None or not order or kind.vocabulary.has_sides:
        return None
    key, is_descending = bare(order[0].this), bool(order[0].args.get("desc"))
    is_absolute = isinstance(key, exp.Abs)
    if is_absolute and not is_descending:
        return None
    name = name_of(key.this if is_absolute else key)
    signs = (1, -1) if is_absolute else (1,) if is_descending else (-1,)
    measure = f"abs({name})" if is_absolute else f"{name}" if is_descending else f"{name}, ascending"
    if name == "value_difference" and not statement.timing:
        return ValueTopK(query.limit, measure, len(order) == 1, signs)
    rank = key if is_descending else exp.Neg(this=key.copy())
    groups = tuple(GROUPS[sign < 0] for sign in signs)
    return GroupTopK(query.limit, measure, len(order) == 1, rank, groups) if name == "difference" else None


def group_policy(policy: Policy, query: Query, top: TopK | None, condensation: Condensation | None) -> Policy:
    """A search of one group sees only its share of each count, so it can't prune by n."""
    if condensation == Condensation.MAXIMAL:
        return replace(policy, bounds_by_groups=False)
    if isinstance(top, GroupTopK) or _may_split(query, condensation):
        return replace(policy, abilities=replace(policy.abilities, knows_counts=False))
    return policy


def with_group_verdicts(plan: Plan, query: Query, policy: Policy) -> Plan:
    """The plan, saying what the thresholds on groups do."""
    if not policy.bounds_by_groups:
        return plan
    texts = {c.text for c in query.conditions if _bounds_a_group(least_count([c], query.partition_keys))}
    action = "bounds n too, and the search keeps to the group's own baskets where that prunes more"
    if "q_value" in query.names:
        action = "bounds n, which decides what q_value corrects for; beyond that it only hides rows"
    verdicts = (
        Verdict(said.condition, Class.THRESHOLD, action)
        if said.condition in texts and said.kind == Class.RESIDUAL
        else said
        for said in plan.verdicts
    )
    return replace(plan, verdicts=tuple(dict.fromkeys(verdicts)))


def find_compared(kind: PatternKind, job: Job) -> Patterns:
    """The patterns of `kind`, by one search of all the baskets unless the groups' thresholds prune more."""
    if _may_split(job.query, job.condensation) and not job.value_floor:
        floors = _group_floors(job)
        if job.work.estimate(SEARCH.split_partitions(floors=floors), default=1):
            tasks = {group: group_task(job, group) for group in GROUPS}
            return _counted(job, tasks, _searches(job, kind, tasks, floors))
    has_sides = kind.vocabulary.has_sides
    if not _counts_both_at_once(job, has_sides):
        return replace(kind.find(job), family=None)
    found = kind.find(replace(job, task=replace(job.task, groups=job.corpus.groups.baskets)))
    relation = COMPARISON.with_test_totals(patterns=found.relation, parts=job.corpus.source.parts)
    return replace(found, relation=relation, family=None, supplied=frozenset(group_columns(has_sides)))


def _counts_both_at_once(job: Job, has_sides: bool) -> bool:
    """The tree of frequent itemsets can, if it counts the sides too. Other searches leave it to a recount."""
    task = job.task
    is_tree = not (task.is_timed or job.condensation or job.value_floor or task.strategy == "partition")
    fits = (task.basket_count or 0) <= MOST_BASKETS
    return is_tree and fits and (task.pruning.is_hereditary or not has_sides)


def select_top_differences(job: Job, kind: PatternKind, top: GroupTopK | ValueTopK) -> Selection:
    if job.value_floor:  # which bounds the search already
        return Selection(job, kind, kind.find(job))
    return select_most_moved(job, kind, top) if isinstance(top, ValueTopK) else _select_top(job, kind, top)


def _select_top(job: Job, kind: PatternKind, top: GroupTopK) -> Selection:
    """Passes at falling shares of the groups, until no pattern that a pass missed could be among the top."""
    work, limit = job.work, job.task.budget.limit
    searched = SEQUENCES if job.task.is_timed else ITEMSETS
    tasks = {group: group_task(job, group) for group in GROUPS}
    progress = work.table(
        SEARCH.first_progress(
            floors=_group_floors(job),
            test=tasks["test"].items,
            control=tasks["control"].items,
            groups=top.groups,
            ties_by_size=top.ties_by_size and not job.condensation,
        )
    )
    step, held, size, twins = _STEP, 0, 1, Twins(job, kind, top)
    while True:
        earlier = work.tables()
        trial = max(_SMALLEST_TRIAL, _GROWTH_PER_PASS * max(held, top.count))
        budget = Budget(limit if step > _LEAST_STEP else min(trial, limit))
        trying = replace(job, task=replace(job.task, budget=budget))
        floors = work.table(SEARCH.next_floors(progress=progress, groups=top.groups, step=step))
        try:
            found = _searches(trying, searched, tasks, floors)
            found |= _smallest(trying, searched, floors, size)
            patterns = _counted(trying, tasks, found)
            selection = Selection(trying, kind, patterns)
            qualifying, held = selection.qualifying(), budget.spent
        except TooManyPatternsError:
            if budget.limit == limit and step > _LEAST_STEP:
                raise
            work.stage, step = "", step**0.5
            work.drop(*work.tables() - earlier)
            if surplus := twins.surplus():
                job = replace(job, task=without(job.task, surplus))
                tasks, step = {group: without(task, surplus) for group, task in tasks.items()}, _STEP
            continue
        spent = work.tables() - earlier
        progress = work.table(
            SEARCH.progress(
                floors=floors,
                found=patterns.relation,
                qualifying=qualifying,
                groups=top.groups,
                rank=selection.write(top.rank),
                count=top.count,
                size=size,
            )
        )
        if not top.count or not work.estimate(SEARCH.unfinished(progress=progress), default=0):
            return selection
        work.drop(*spent)
        size += 1


def _floor(query: Query) -> Floor | Floors | None:
    return least_count(query.conditions, query.partition_keys)


def _bounds_a_group(floor: Floor | Floors | None) -> bool:
    if isinstance(floor, Floors):
        return any(map(_bounds_a_group, floor.parts))
    return bool(floor and floor.group)


def _may_split(query: Query, condensation: Condensation | None) -> bool:
    """q_value needs the patterns that a group's threshold hides, and closure is among all the baskets."""
    return not condensation and "q_value" not in query.names and _bounds_a_group(_floor(query))


def _covers(floor: Floor | Floors) -> Iterator[list[Floor]]:
    """Lists of single bounds, such that every pattern that passes `floor` passes one bound of each list."""
    if isinstance(floor, Floor):
        yield [floor]
    elif floor.all_hold:
        for part in floor.parts:
            yield from _covers(part)
    else:
        for choice in product(*(islice(_covers(part), _MOST_COVERS) for part in floor.parts)):
            yield [bound for cover in choice for bound in cover]


def _group_floors(job: Job) -> Table:
    floor = _floor(job.query)
    covers = islice(_covers(floor), _MOST_COVERS) if floor else []
    return job.work.table(
        SEARCH.floors(
            thresholds=job.task.thresholds,
            parts=job.corpus.source.parts,
            covers=[cover for cover in covers if any(bound.group for bound in cover)],
            write=Writer(job.work, {}),
            worth_splitting=_WORTH_SPLITTING,
        )
    )


def _searches(job: Job, kind: PatternKind, tasks: Mapping[str, Task], floors: Table) -> _Found:
    """What reaches a group's own threshold."""
    work, pruning, rules = job.work, job.task.pruning, job.plan.rules
    plan = replace(job.plan, rules=rules and replace(rules, min_confidence=None))
    if job.condensation:  # a pattern is closed among all the baskets, or not at all
        searches = {"both": replace(job.task, thresholds=work.table(SEARCH.pooled_thresholds(floors=floors)))}
    else:
        searches = {}
        for group, task in tasks.items():
            thresholds = SEARCH.thresholds(floors=floors, group=group, is_pooled=pruning != Pruning())
            searches[group] = replace(task, thresholds=work.table(thresholds), budget=job.task.budget)
    wanted = [name for name, task in searches.items() if not task.thresholds.is_empty] or list(searches)[:1]
    return {name: kind.find(replace(job, plan=plan, task=searches[name])) for name in wanted}


def _smallest(job: Job, kind: PatternKind, floors: Table, size: int) -> _Found:
    """Where a group is empty, all patterns tie and the smallest come first. These have up to `size` items."""
    thresholds = job.work.table(SEARCH.tied_thresholds(floors=floors))
    if thresholds.is_empty:
        return {}
    max_size = size if job.task.max_size is None else min(size, job.task.max_size)
    return {"tied": kind.find(replace(job, task=replace(job.task, thresholds=thresholds, max_size=max_size)))}


def _counted(job: Job, tasks: Mapping[str, Task], found: _Found) -> Patterns:
    """All the patterns that were found, with their counts in both groups."""
    work, first = job.work, next(iter(found.values()))
    lists = counted_lists(first)
    columns = ["part", "size", *(f"{name}_coded" for name in first.codings)]
    columns += ["length", *["antecedent_size"] * (len(lists) > 1)] if job.task.is_timed else []
    relations = [each.relation for each in found.values()]
    patterns = work.table(SEARCH.united(found=relations, columns=columns))
    coding = first.codings[lists["n"]]
    test, control = (
        SEARCH.own_counts(found=first.relation, list=lists["n"])
        if list(found) == [group] and len(lists) == 1
        else count_lists(job, tasks[group], patterns, lists, coding)
        for group in GROUPS
    )
    counted = SEARCH.counted(
        patterns=patterns, test=test, control=control, lists=lists, parts=job.corpus.source.parts
    )
    return replace(
        first, relation=counted, family=None, counted=None, supplied=frozenset(group_columns(len(lists) > 1))
    )
