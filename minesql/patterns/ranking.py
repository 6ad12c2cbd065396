"""Chooses the search that a statement's ORDER BY and LIMIT allow."""

from minesql.language.statement import Condensation, Mine, Statement
from minesql.patterns.compared_values import ValueTopK
from minesql.patterns.group_search import GroupTopK, group_top_k, select_top_differences
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.selection import Selection
from minesql.patterns.top_k import select_top
from minesql.patterns.value_bounds import select_most_valuable
from minesql.patterns.values import VALUE_NAMES
from minesql.planner.binding import Query
from minesql.planner.bounds import TopK, top_k


def ranking(statement: Statement, action: Mine, kind: PatternKind, query: Query) -> TopK | None:
    """None where a higher threshold would change which patterns are tested, maximal or left."""
    if "q_value" in query.names or action.condensation == Condensation.MAXIMAL or statement.diverse:
        return None
    return top_k(query, kind.top_k_measures) or group_top_k(query, statement, kind)


def select(job: Job, kind: PatternKind, top: TopK | None) -> Selection:
    if not top:
        return Selection(job, kind, kind.find(job))
    if isinstance(top, GroupTopK | ValueTopK):
        return select_top_differences(job, kind, top)
    if top.measure in VALUE_NAMES:
        return select_most_valuable(job, kind, top)
    return select_top(job, kind, top)
