"""MINE NEGATIVE PATTERNS: pairs of frequent sets that seldom or never meet."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Table
from minesql.errors import StatementError, TooManyPatternsError
from minesql.patterns.given import count_sides
from minesql.patterns.itemsets import BASKETS
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.measures import RULE_MEASURES, TERMS
from minesql.patterns.sides import OUTCOMES, PAIRS, with_sides
from minesql.patterns.significance import Q_VALUE, fisher_test
from minesql.planner.binding import Vocabulary
from minesql.planner.expressions import name_of, number
from minesql.planner.logic import All, AtMost, Either, Form, normal_form
from minesql.search.strategies import STRATEGIES, find_itemsets
from minesql.search.task import WORD_BITS, Budget

NEGATIVE = SqlFile("patterns/negative")
# The count at which the sides `a` and `b` have each measure at 1.
_COUNT_AT_ONE = {"lift": "a.n * b.n / a.n_total", "kulczynski": "2 * a.n * b.n / (a.n + b.n)"}
_WORDS = 8  # in a block of baskets
_GROWTH = 4  # of the number of blocks counted, from one round to the next
_PLANNED_VOLUME = (1, 16 * _WORDS * WORD_BITS)  # pairs and baskets, where nothing runs
_PAIRS_PER_BATCH = 4_000_000
_SCREENED_PER_PATTERN = 500  # ruling a pair out is cheap, so max_patterns allows many more of those


def find(job: Job) -> Patterns:
    work = job.work
    allowance = _allowance(All(tuple(normal_form(condition.tree) for condition in job.query.conditions)))
    if not allowance:
        raise StatementError(
            "NEGATIVE PATTERNS need a number that bounds lift or kulczynski from above. "
            "Add AND lift <= 0.5 to HAVING, or AND kulczynski <= 0.01 AND lift < 1."
        )
    if "q_value" in job.query.names:  # every pair is a test
        allowance = "a.n"
    sides = _sides(job)
    batches = list(_Pairs(job, sides, allowance).batches())
    patterns = PAIRS.patterns(pairs=TABLES.stacked(relations=batches), sides=sides)
    return with_sides(work, patterns, work.macros("codings/lists"))


def _allowance(form: Form) -> str | None:
    """SQL for the most baskets that two sides can share and still pass, if the conditions imply any."""
    if isinstance(form, All | Either):
        parts = [part for part in map(_allowance, form.parts) if part]
        if not parts or (isinstance(form, Either) and len(parts) < len(form.parts)):
            return None
        combine = "least" if isinstance(form, All) else "greatest"
        return f"{combine}({', '.join(parts)})" if parts[1:] else parts[0]
    if not isinstance(form, AtMost) or (name := name_of(form.left)) not in _COUNT_AT_ONE:
        return None
    bound = number(form.right)  # widened below, so that HAVING has the last word on ties
    return None if bound is None else f"{bound * (1 + 1e-9):.17e} * {_COUNT_AT_ONE[name]}"


def _sides(job: Job) -> Table:
    work, task = job.work, job.task
    longest, limit = task.max_size and task.max_size - 1, task.budget.limit
    classes = (task.items if task.pruning.class_feature else task.thresholds).rows or 1
    # More sides than this make too many pairs, however evenly they fall into classes.
    budget = Budget(min(limit, classes + math.isqrt(2 * classes * limit * _SCREENED_PER_PATTERN) + 1))
    if task.strategy == "partition":  # its slices find more sets than there are sides
        budget = Budget(limit)
    try:
        found = find_itemsets(replace(task, max_size=longest, budget=budget))
    except TooManyPatternsError:
        if budget.limit == limit:
            raise
        raise _too_many_pairs(
            f"Over {budget.limit:,} frequent sides make too many pairs", limit * 10
        ) from None
    task.budget.spend(budget.spent)
    return work.table(
        PAIRS.numbered(sets=found.relation, coding=found.coding, thresholds=task.thresholds, max_size=longest)
    )


def _too_many_pairs(what: str, enough: int) -> TooManyPatternsError:
    return TooManyPatternsError(
        f"{what} to try. Raise the threshold on side_n or side_support, bound the size, as in HAVING "
        f"size <= 3, add a condition on the items, or allow more with OPTIONS (max_patterns = {enough})."
    )


class _Pairs:
    """Finds (side, other, n) for the legal pairs within their allowance."""

    def __init__(self, job: Job, sides: Table, allowance: str) -> None:
        self._work = work = job.work
        self._task = task = job.task
        self._allowance = allowance
        self._sides = sides = work.table(
            NEGATIVE.described(sides=sides, items=task.items, pruning=task.pruning)
        )
        self._count, most_baskets = next(iter(work.advice(NEGATIVE.volume(sides=sides))), _PLANNED_VOLUME)
        if self._count > task.budget.limit * _SCREENED_PER_PATTERN:
            what = f"The {sides.rows:,} frequent sides make {int(self._count):,} pairs, which is too many"
            raise _too_many_pairs(what, math.ceil(self._count / _SCREENED_PER_PATTERN))
        of_items = work.table(NEGATIVE.item_bitmaps(occurrences=task.occurrences, sides=sides, words=_WORDS))
        self._bitmaps = work.table(NEGATIVE.side_bitmaps(item_bitmaps=of_items, sides=sides, words=_WORDS))
        self._blocks = math.ceil(most_baskets / (_WORDS * WORD_BITS))

    def batches(self) -> Iterator[Table]:
        work, budget = self._work, self._task.budget
        if one_in := budget.sampling(self._count, held=0):
            work.stage = "a sample"
            budget.foresee(self._counted(0, 1, one_in).rows or 0, one_in, held=0)
        count, held = max(1, math.ceil(self._count / _PAIRS_PER_BATCH)), 0
        for batch in range(count):
            work.stage = f"batch {batch + 1} of {count}" * (count > 1)
            pairs = self._counted(batch, count, None)
            held += pairs.rows or 0
            budget.check(held)
            yield pairs
        work.stage = ""

    def _counted(self, batch: int, batches: int, one_in: int | None) -> Table:
        work, task, bitmaps = self._work, self._task, self._bitmaps
        pairs = work.table(
            NEGATIVE.screened(
                sides=self._sides,
                bitmaps=bitmaps,
                words=_WORDS,
                allowance=self._allowance,
                pruning=task.pruning,
                max_size=task.max_size,
                batch=batch,
                batches=batches,
                one_in=one_in,
            )
        )
        first = 1
        while first < self._blocks and not pairs.is_empty:
            stop = first * _GROWTH
            last = stop - 1 if stop < self._blocks else None
            earlier = pairs
            pairs = work.table(
                NEGATIVE.recounted(pairs=earlier, bitmaps=bitmaps, words=_WORDS, first=first, last=last)
            )
            work.drop(earlier)
            first = stop
        legal = work.table(PAIRS.legal(pairs=pairs, sides=self._sides, conflicts=task.conflicts))
        work.drop(pairs)
        return legal


_DEFAULTS = (
    "antecedent",
    "consequent",
    "n",
    "n_antecedent",
    "n_consequent",
    "n_total",
    "expected",
    "lift",
    "kulczynski",
)
_MEASURES = RULE_MEASURES | {"side_n": "least(n_antecedent, n_consequent)", "side_support": "side_n / t"}

NEGATIVE_PATTERNS = PatternKind(
    Vocabulary(
        _DEFAULTS,
        frozenset((*_DEFAULTS, "items", "size", *_MEASURES)),
        TERMS | _MEASURES,
        refused={"improvement": "improvement goes with RULES, not with NEGATIVE PATTERNS."},
        has_sides=True,
    ),
    find,
    count_sides,
    {name: replace(each, cuts_branches=False, joins_sides=True) for name, each in STRATEGIES.items()},
    joint=" vs ",
    defining_lists=("antecedent", "consequent"),
    default_order="leverage ASC",
    top_k_measures=(),
    counted=("side_n", "side_support"),
    extras=(fisher_test("lower"), Q_VALUE, BASKETS),
    outcomes=OUTCOMES,
)
