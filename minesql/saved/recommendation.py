"""RECOMMEND: the best items that each basket lacks, or that come next, each with the rule behind it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minesql.engines.workspace import Table, Workspace
from minesql.errors import StatementError
from minesql.items.corpus import Corpus
from minesql.language.statement import Kind, Recommend, Statement
from minesql.planner.binding import Query
from minesql.planner.mistakes import computing_expressions
from minesql.saved.coding import Coder, encode_for
from minesql.saved.columns import Columns
from minesql.saved.names import with_saved_names
from minesql.saved.next_steps import best_next_steps
from minesql.saved.offers import RECOMMEND, best_offers
from minesql.saved.reading import Saved, open_saved
from minesql.search.task import Budget, Task


def prepare_recommendation(
    statement: Statement, action: Recommend, work: Workspace
) -> Callable[[Workspace], Table]:
    """Reads the rules and the baskets, and returns the rest of the work."""
    saved = open_saved(action.table, statement, work)
    statement = with_saved_names(statement, saved, work)
    _check_clauses(statement, saved)
    columns = Columns(statement, saved, work)
    query = columns.bound()
    corpus, coder = encode_for(saved, statement, work, replace(query, conditions=()), columns.carried)
    return partial(_recommend, statement, action.count, columns, query, corpus, coder)


def _recommend(
    statement: Statement,
    count: int,
    columns: Columns,
    query: Query,
    corpus: Corpus,
    coder: Coder,
    work: Workspace,
) -> Table:
    source = corpus.source
    budget = Budget(statement.options.max_patterns)
    task = Task(work, corpus.occurrences, corpus.items, corpus.thresholds, source.basket_count, budget)
    with work.engine.tuned(), computing_expressions(query):
        budget.check(coder.count())
        coder.notice_absences(corpus, if_all=True)
        ranked = RECOMMEND.offers(
            coded=coder.coded(corpus),
            rows=coder.rows,
            items=corpus.items,
            parts=source.parts,
            keys=query.partition_keys,
            carried=columns.carried,
            conditions=[columns.write(condition.tree) for condition in query.conditions],
            order=[columns.sort_key(entry) for entry in query.order],
            is_partitioned=bool(statement.partition_by),
        )
        offers = work.table(ranked)
        if statement.timing:
            picks = best_next_steps(task, statement.timing, source, offers, count)
        else:
            picks = best_offers(task, offers, count)
        result = RECOMMEND.result(
            picks=picks,
            offers=offers,
            baskets=source.baskets,
            key_types={key: source.types[f"k{index}"] for index, key in enumerate(columns.basket_keys)},
            outputs=[(name, columns.write(output)) for name, output in query.outputs],
            limit=query.limit,
        )
        return work.table(result)


def _check_clauses(statement: Statement, saved: Saved) -> None:
    if saved.kind not in (Kind.RULES, Kind.SEQUENTIAL_RULES):
        raise StatementError(
            f"RECOMMEND needs a table of RULES or SEQUENTIAL RULES, but {saved.name} holds {saved.kind}."
        )
    if saved.kind.is_sequential != bool(statement.timing):
        raise StatementError(
            f"{saved.name} holds {saved.kind}, so RECOMMEND needs SEQUENCE BY, as they were mined with."
            if saved.kind.is_sequential
            else f"SEQUENCE BY goes with SEQUENTIAL RULES, but {saved.name} holds RULES. To use only recent "
            "events, pick them with WHERE."
        )
    if not statement.group_by:
        raise StatementError("RECOMMEND needs GROUP BY and the baskets' key, to say whom each item is for.")
    for clause, is_given, fix in (
        ("TARGET", statement.target, "The rules already say what they predict."),
        ("VALUE", statement.value, "To rank by value, save the rules with their value columns."),
        ("DIVERSE", statement.diverse, "Mine the rules with it."),
        ("COMPARE", statement.compare, "To compare the rules in two groups, use EVALUATE."),
        ("MAX CONSEQUENT", statement.max_consequent, "Write HAVING len(consequent) <= 1."),
    ):
        if is_given:
            raise StatementError(f"{clause} doesn't go with RECOMMEND. {fix}")
    for key in saved.comment.partition_keys if saved.comment else ():
        if key.lower() in saved.columns and key.lower() not in saved.shared_keys.values():
            raise StatementError(
                f"The rules in {saved.name} were mined by {key}. Add PARTITION BY {key}, so that each basket "
                "gets the rules of its own partition."
            )
