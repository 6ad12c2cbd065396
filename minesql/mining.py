"""Takes one statement through every stage, from its source rows to its result table."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from minesql.engines.workspace import Table, Workspace
from minesql.errors import StatementError, TooManyPatternsError
from minesql.facts import PLANNER, notice_oddities, unbounded_search
from minesql.files.opening import open_files
from minesql.items.corpus import Corpus
from minesql.items.encode import Encoder
from minesql.items.target import with_antecedents_counted, with_target_conditions
from minesql.language.statement import Condensation, Kind, Mine, Recommend, Statement
from minesql.patterns.binding import bind_kind, bind_values
from minesql.patterns.group_search import with_group_verdicts
from minesql.patterns.kind import Job, PatternKind
from minesql.patterns.policy import search_policy, strategy_policy
from minesql.patterns.ranking import ranking, select
from minesql.patterns.refusal import name_cause
from minesql.patterns.value_bounds import bounded_by_value, can_steer, value_bound
from minesql.patterns.writer import Writer
from minesql.planner.binding import Query
from minesql.planner.bounds import Floor, Floors, TopK
from minesql.planner.mistakes import computing_expressions, futile_conditions, reading_rows
from minesql.planner.plan import Plan, Planner, is_per_partition
from minesql.saved.coding import encode_for
from minesql.saved.comment import Comment
from minesql.saved.evaluation import check_ancestors, evaluate
from minesql.saved.names import with_saved_names
from minesql.saved.reading import Saved, open_saved
from minesql.saved.recommendation import prepare_recommendation
from minesql.search.task import Budget, Task
from minesql.sieve import Sifter


@dataclass(frozen=True)
class Mined:
    """Patterns or, without a kind and a job, recommendations."""

    table: Table
    kind: Kind | None = None
    job: Job | None = None
    comment: Comment | None = None  # what a table of these rows must remember


@dataclass(frozen=True)
class Prepared:
    """A statement whose source is read and coded, and whose search is planned."""

    name: Kind
    kind: PatternKind
    job: Job
    top: TopK | None = None
    saved: Saved | None = None  # the patterns to evaluate

    def on(self, work: Workspace) -> Prepared:
        """The same plan, with its remaining steps in another workspace."""
        return replace(self, job=replace(self.job, task=replace(self.job.task, work=work)))

    def run(self) -> Mined:
        job = self.job
        with job.work.engine.tuned(), computing_expressions(job.query):
            try:
                return Mined(select(job, self.kind, self.top).result(), self.name, job, self._comment())
            except TooManyPatternsError as refusal:
                if not self.saved:
                    name_cause(refusal, job, self.kind)
                raise

    def _comment(self) -> Comment:
        job, statement = self.job, self.job.statement
        return Comment(
            self.name,
            statement.shown,
            tuple(key.name for key in statement.partition_by),
            self.saved.fitted if self.saved else job.corpus.fitted.export(job.work),
        )


def mine(statement: Statement, work: Workspace) -> Mined:
    if isinstance(statement.action, Recommend):
        return Mined(prepare_recommendation(statement, statement.action, work)(work))
    return prepare(statement, work).run()


def prepare(statement: Statement, work: Workspace, *, audited: bool = False) -> Prepared:
    """Prepares MINE or EVALUATE. An `audited` search counts what each condition prunes."""
    if isinstance(statement.action, Mine):
        return _prepare_search(statement, statement.action, work, audited)
    return _prepare_evaluation(statement, open_saved(statement.action.table, statement, work), work)


def _prepare_search(statement: Statement, action: Mine, work: Workspace, audited: bool) -> Prepared:
    kind, query = bind_kind(statement, action.kind, work)
    query = with_target_conditions(query, statement, action.kind)
    policy = search_policy(statement, action, kind, query)
    for notice in futile_conditions(query, statement, policy.max_consequent):
        work.notice(notice)
    planner = Planner(query, policy)

    # Rare items are dropped by the floor that needs no facts. The facts may then give a higher one.
    plain_floor = None if kind.rescale else planner.floor({})
    with reading_rows(kind.offered().columns):
        encoder = Encoder(open_files(statement, work), work, query.attributes)
    with computing_expressions(query):
        thresholds = _thresholds(work, encoder.source.parts, query, plain_floor)
        sifter = Sifter(work, statement, kind, query, planner, thresholds, Counter() if audited else None)
        corpus = _inspected(encoder.encode(thresholds, sift=sifter.sift), kind, query, work)
        items, facts = sifter.items_and_facts(corpus)
    if corpus.values:
        kind, query = bind_values(statement, action.kind, work, corpus.values, query)

    top = ranking(statement, action, kind, query)
    floor, by_value = planner.floor(facts), value_bound(query, kind, corpus.values, top)
    if action.condensation == Condensation.MAXIMAL and (not floor or floor != plain_floor):
        raise StatementError("MAXIMAL needs one constant threshold on n or support, as in HAVING n >= 30.")
    if not (floor or top or by_value):
        raise unbounded_search(work, corpus, kind, query, is_diverse=statement.diverse is not None)

    plan = with_antecedents_counted(planner.plan(facts, work.sql), work, corpus.items)
    plan = with_group_verdicts(plan, query, policy)
    task = replace(_task(statement, work, corpus, plan), items=items, pruned=sifter.pruned)
    if floor != plain_floor:
        task = replace(task, thresholds=_thresholds(work, corpus.source.parts, query, floor))
    job = Job(statement, query, plan, corpus, task, action.condensation)
    if by_value:
        with computing_expressions(query):
            job = bounded_by_value(job, by_value)
    return Prepared(action.kind, kind, job, top if top and can_steer(job, top) else None)


def _prepare_evaluation(statement: Statement, saved: Saved, work: Workspace) -> Prepared:
    statement = with_saved_names(statement, saved, work)
    kind, query = bind_kind(statement, saved.kind, work)
    check_ancestors(saved, statement, query)
    kind = replace(kind, refusal="saved patterns are counted, not searched for")
    plan = Planner(query, strategy_policy(statement, Mine(saved.kind), kind)).plan({}, work.sql)
    for notice in futile_conditions(query, statement, max_consequent=None):
        work.notice(notice)
    encoded, coder = encode_for(saved, statement, work, query)
    if encoded.values:
        kind, query = bind_values(statement, saved.kind, work, encoded.values, query)
    corpus = _inspected(encoded, kind, query, work)
    job = Job(statement, query, plan, corpus, _task(statement, work, corpus, plan))
    return Prepared(saved.kind, replace(kind, find=partial(evaluate, kind, saved, coder)), job, saved=saved)


def _inspected(corpus: Corpus, kind: PatternKind, query: Query, work: Workspace) -> Corpus:
    """The corpus as this kind counts it, once the analyst has been told what is odd in it."""
    corpus = kind.rescale(work, corpus, query) if kind.rescale else corpus
    notice_oddities(work, corpus, query)
    return corpus


def _task(statement: Statement, work: Workspace, corpus: Corpus, plan: Plan) -> Task:
    return Task(
        work,
        corpus.occurrences,
        corpus.items,
        corpus.thresholds,
        corpus.source.basket_count,
        Budget(statement.options.max_patterns),
        is_timed=statement.timing is not None,
        conflicts=corpus.conflicts,
        max_size=plan.max_size,
        pruning=plan.pruning,
        strategy=statement.options.strategy,
    )


def _thresholds(work: Workspace, parts: Table, query: Query, floor: Floor | Floors | None) -> Table:
    conditions = [condition for condition in query.conditions if is_per_partition(condition, query)]
    return work.table(
        PLANNER.thresholds(parts=parts, floor=floor, conditions=conditions, write=Writer(work, {}))
    )
