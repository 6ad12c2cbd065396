"""Says what the planner may push into a statement's search."""

from dataclasses import replace

from minesql.errors import StatementError, suggestion
from minesql.language.statement import Mine, Statement
from minesql.patterns.group_search import group_policy
from minesql.patterns.kind import PatternKind
from minesql.patterns.ranking import ranking
from minesql.planner.binding import Query
from minesql.planner.plan import Policy


def search_policy(statement: Statement, action: Mine, kind: PatternKind, query: Query) -> Policy:
    policy = strategy_policy(statement, action, kind)
    return group_policy(policy, query, ranking(statement, action, kind, query), action.condensation)


def strategy_policy(statement: Statement, action: Mine, kind: PatternKind) -> Policy:
    strategy = statement.options.strategy
    if strategy not in kind.strategies:
        known = ", ".join(kind.strategies)
        raise StatementError(
            f"The strategies for {action.kind} are {known}.{suggestion(strategy, kind.strategies)}"
        )
    refusal, abilities = kind.refusal, kind.strategies[strategy]
    if action.condensation and abilities.prunes_closed:
        abilities = replace(abilities, is_condensed=True)
    elif action.condensation:
        refusal = (
            f"whether a pattern is {action.condensation.lower()} depends on longer ones that may fail it"
        )
    if not statement.options.pushdown:
        refusal = "pushdown is off"
    max_consequent = (statement.max_consequent or 1) if kind.has_flat_sides else None
    return Policy(kind.counted, max_consequent, refusal, abilities)
