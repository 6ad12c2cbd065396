"""RECOMMEND: the best items that each basket lacks, each with the rule behind it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from sqlglot import exp

from minesql.engines.workspace import Table, Workspace
from minesql.errors import StatementError
from minesql.items.corpus import Corpus
from minesql.language.statement import Kind, Recommend, Statement
from minesql.patterns.measures import RULE_MEASURES
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query, Vocabulary, bind
from minesql.planner.expressions import aggregates, names, pattern_column
from minesql.saved.coding import Coder, encode_for
from minesql.saved.offers import best_offers
from minesql.saved.reading import Saved, open_saved
from minesql.search.task import Budget, Task


def prepare_recommendation(statement: Statement, action: Recommend, work: Workspace) -> Callable[[], Table]:
    """Reads the rules and the baskets, and returns the rest of the work."""
    saved = open_saved(action.table, statement, work)
    _check_clauses(statement, saved)
    columns = _Columns(statement, saved, work)
    query = columns.bound()
    corpus, coder = encode_for(saved, statement, work, replace(query, conditions=()), columns.carried)
    return partial(_recommend, statement, action.count, work, columns, query, corpus, coder)


def _recommend(
    statement: Statement,
    count: int,
    work: Workspace,
    columns: _Columns,
    query: Query,
    corpus: Corpus,
    coder: Coder,
) -> Table:
    source = corpus.source
    budget = Budget(statement.options.max_patterns)
    task = Task(work, corpus.occurrences, corpus.items, corpus.thresholds, source.basket_count, budget)
    with work.engine.tuned():
        budget.check(coder.count())
        coder.notice_absences(corpus, if_all=True)
        offers = work.table(
            "saved/recommend/offers",
            coded=coder.coded(corpus),
            rows=coder.rows,
            items=corpus.items,
            parts=source.parts,
            keys=query.partition_keys,
            carried=columns.carried,
            conditions=[columns.write(condition.tree) for condition in query.conditions],
            order=[columns.sort_key(entry) for entry in query.order],
        )
        return work.table(
            "saved/recommend/result",
            picks=best_offers(task, offers, count),
            offers=offers,
            keys=_basket_keys(statement),
            baskets=source.baskets,
            types=source.types,
            outputs=[(name, columns.write(output)) for name, output in query.outputs],
            limit=query.limit,
        )


def _basket_keys(statement: Statement) -> list[str]:
    count = len(statement.group_by)
    return [f"baskets.k{index}" for index in range(count)] if count > 1 else ["baskets.basket_key"]


def _check_clauses(statement: Statement, saved: Saved) -> None:
    if saved.kind != Kind.RULES:
        raise StatementError(f"RECOMMEND needs a table of RULES, but {saved.name} holds {saved.kind}.")
    if not statement.group_by:
        raise StatementError("RECOMMEND needs GROUP BY and the baskets' key, to say whom each item is for.")
    for clause, is_given, fix in (
        ("SEQUENCE BY", statement.timing, "To use only recent events, pick them with WHERE."),
        ("TARGET", statement.target, "The rules already say what they predict."),
        ("MAX CONSEQUENT", statement.max_consequent, "Write HAVING len(consequent) <= 1."),
    ):
        if is_given:
            raise StatementError(f"{clause} doesn't go with RECOMMEND. {fix}")
    given = {key.name.lower() for key in statement.partition_by}
    for key in saved.comment.partition_keys if saved.comment else ():
        if key.lower() in saved.columns and key.lower() not in given:
            raise StatementError(
                f"The rules in {saved.name} were mined by {key}. Add PARTITION BY {key}, so that each basket "
                "gets the rules of its own partition."
            )


class _Columns:
    """What expressions may name: the basket's keys, rank, item, the saved columns and measures of those."""

    def __init__(self, statement: Statement, saved: Saved, work: Workspace) -> None:
        self._statement = statement
        self._saved = saved
        keys = [key.name.lower() for key in statement.group_by]
        self._own = (*keys, "rank", "item")
        taken = [*self._own, *(key.name.lower() for key in statement.partition_by)]
        for name in keys:
            if taken.count(name) > 1 or name in saved.lists:
                raise StatementError(f"The result already has a column {name}. Rename the key with AS.")
        self._stored = [name for name in saved.columns if name not in taken]
        self.carried = {f"r{index}": name for index, name in enumerate(self._stored)}
        written = {name: f"patterns.{copy}" for copy, name in self.carried.items()}
        written |= dict(zip(keys, _basket_keys(statement), strict=True))
        written |= {"rank": "picks.rank", "item": "patterns.item_label"}
        formulas = {name: sql for name, sql in RULE_MEASURES.items() if name not in written}
        self.write = Writer(work, formulas, written)
        self._measures = {
            name for name in formulas if self.write.needs(pattern_column(name)) <= {*self._stored}
        }

    def bound(self) -> Query:
        statement = self._statement
        if not statement.order_by:
            if "confidence" not in (*self._stored, *self._measures):
                raise StatementError(f"{self._saved.name} has no column confidence. Rank with ORDER BY.")
            best = exp.Ordered(this=exp.column("confidence"), desc=True, nulls_first=False)
            statement = replace(statement, order_by=(best,))
        stored = sorted(self._stored, key=lambda name: name != "antecedent")
        defaults = (*self._own, *stored)
        query = bind(statement, Vocabulary(defaults, frozenset((*defaults, *self._measures))))
        self._check_ranking([*(condition.tree for condition in query.conditions), *query.order])
        if any(map(aggregates, query.expressions)):
            raise StatementError(
                "RECOMMEND can't take an aggregate over items, because a basket's rows say nothing of the items "
                "that it lacks. Save it with the rules, as in RETURNING *, SUM(price) AS price."
            )
        spelt = {name: column.name for name, column in self._saved.columns.items()}
        spelt |= {key.name.lower(): key.name for key in statement.group_by}
        return replace(query, outputs=tuple((spelt.get(name, name), value) for name, value in query.outputs))

    def sort_key(self, entry: exp.Ordered) -> str:
        direction = "DESC" if entry.args.get("desc") else "ASC"
        return (
            f"{self.write(entry.this)} {direction} NULLS {'FIRST' if entry.args['nulls_first'] else 'LAST'}"
        )

    def _check_ranking(self, expressions: Iterable[exp.Expr]) -> None:
        for name in sorted(set().union(*map(names, expressions)) & {*self._own} - {"item"}):
            raise StatementError(
                f"In RECOMMEND, HAVING and ORDER BY pick and rank the rules, so they can't use {name}. Pick "
                "baskets with WHERE, or put the statement in a query: SELECT * FROM (RECOMMEND ...) WHERE ..."
            )
