"""MINE NEGATIVE PATTERNS: pairs of frequent sets that seldom or never meet."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from minesql.engines.templates import SqlFile
from minesql.engines.workspace import TABLES, Table
from minesql.errors import StatementError, TooManyPatternsError
from minesql.patterns.itemsets import BASKETS
from minesql.patterns.kind import Job, PatternKind, Patterns
from minesql.patterns.measures import RULE_MEASURES, TERMS
from minesql.patterns.sides import OUTCOMES, PAIRS, with_sides
from minesql.patterns.significance import Q_VALUE, fisher_test
from minesql.planner.binding import Vocabulary
from minesql.planner.expressions import name_of, number
from minesql.planner.logic import All, AtMost, Either, Form, normal_form
from minesql.planner.pruning import Pruning
from minesql.search.strategies import STRATEGIES, find_itemsets
from minesql.search.task import WORD_BITS

NEGATIVE = SqlFile("patterns/negative")
# The count at which the sides `a` and `b` have each measure at 1.
_COUNT_AT_ONE = {"lift": "a.n * b.n / a.n_total", "kulczynski": "2 * a.n * b.n / (a.n + b.n)"}
_WORDS = 8  # in a block of baskets
_GROWTH = 4  # of the number of blocks counted, from one round to the next
_PLANNED_VOLUME = (1, 16 * _WORDS * WORD_BITS)  # pairs and baskets, where nothing runs
_PAIRS_PER_BATCH = 4_000_000
_SCREENED_PER_PATTERN = 500  # ruling a pair out is cheap, so max_patterns allows many more of those


def find(job: Job) -> Patterns:
    work, task = job.work, job.task
    allowance = _allowance(All(tuple(normal_form(condition.tree) for condition in job.query.conditions)))
    if not allowance:
        raise StatementError(
            "NEGATIVE PATTERNS need a number that bounds lift or kulczynski from above. "
            "Add AND lift <= 0.5 to HAVING, or AND kulczynski <= 0.01 AND lift < 1."
        )
    if "q_value" in job.query.names:  # every pair is a test
        allowance = "a.n"
    longest = task.max_size and task.max_size - 1
    found = find_itemsets(replace(task, pruning=Pruning(), max_size=longest))
    sides = work.table(
        PAIRS.numbered(sets=found.relation, coding=found.coding, thresholds=task.thresholds, max_size=longest)
    )
    batches: list[Table] = []
    for batch in _counted_pairs(job, sides, allowance):
        batches.append(batch)
        task.budget.check(sum(batch.rows or 0 for batch in batches))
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


def _counted_pairs(job: Job, sides: Table, allowance: str) -> Iterator[Table]:
    """Batches of (side, other, n) for the legal pairs within their allowance."""
    work, task = job.work, job.task
    pair_count, most_baskets = next(iter(work.advice(NEGATIVE.volume(sides=sides))), _PLANNED_VOLUME)
    if pair_count > task.budget.limit * _SCREENED_PER_PATTERN:
        raise TooManyPatternsError(
            f"The {sides.rows:,} frequent sides make {int(pair_count):,} pairs, which is too many to try. "
            "Raise the threshold on side_n or side_support, bound the size, as in HAVING size <= 3, or allow "
            f"more with OPTIONS (max_patterns = {math.ceil(pair_count / _SCREENED_PER_PATTERN)})."
        )
    item_bitmaps = work.table(NEGATIVE.item_bitmaps(occurrences=task.occurrences, sides=sides, words=_WORDS))
    bitmaps = work.table(NEGATIVE.side_bitmaps(item_bitmaps=item_bitmaps, sides=sides, words=_WORDS))
    blocks = math.ceil(most_baskets / (_WORDS * WORD_BITS))
    batches = max(1, math.ceil(pair_count / _PAIRS_PER_BATCH))
    for batch in range(batches):
        pairs = work.table(
            NEGATIVE.screened(
                sides=sides,
                bitmaps=bitmaps,
                words=_WORDS,
                allowance=allowance,
                max_size=task.max_size,
                batch=batch,
                batches=batches,
            )
        )
        first = 1
        while first < blocks and not pairs.is_empty:
            stop = first * _GROWTH
            last = stop - 1 if stop < blocks else None
            earlier = pairs
            pairs = work.table(
                NEGATIVE.recounted(pairs=earlier, bitmaps=bitmaps, words=_WORDS, first=first, last=last)
            )
            work.drop(earlier)
            first = stop
        yield work.table(PAIRS.legal(pairs=pairs, sides=sides, conflicts=task.conflicts))
        work.drop(pairs)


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
    STRATEGIES,
    joint=" vs ",
    defining_lists=("antecedent", "consequent"),
    default_order="leverage ASC",
    top_k_measures=(),
    counted=("side_n", "side_support"),
    extras=(fisher_test("lower"), Q_VALUE, BASKETS),
    outcomes=OUTCOMES,
    refusal="sides are searched for alone, and only a bound on lift or kulczynski drops their pairs early",
)
