"""A job is a statement, its data and the oracle's answer. A property draws jobs and checks each one."""

from dataclasses import dataclass, field

from hypothesis import given, settings
from support import assert_same_rows

DRAWS_PER_JOB = 6


@dataclass(frozen=True)
class Job:
    tables: dict  # name -> Arrow table
    statement: str
    columns: list
    rows: list
    saved: dict = field(default_factory=dict)  # name -> a statement whose result is saved first

    def run(self, warehouse):
        for name, table in self.tables.items():
            warehouse.load(name, table)
        for name, statement in self.saved.items():
            warehouse.save(name, statement)
        return warehouse.sql(self.statement)

    def __str__(self):
        lines = [*self.saved.values(), self.statement]
        for name, table in self.tables.items():
            lines.append(f"{name}{table.column_names} = {[tuple(row.values()) for row in table.to_pylist()]}")
        return "\n".join(lines)


def mining_job(tables, source, selection, patterns, options="", prefix=""):
    """The job `MINE prefix kind source selection options`. The selection picks its rows from `patterns`."""
    parts = ["MINE", prefix, selection.kind.name, source, selection.sql, options]
    return Job(tables, " ".join(filter(None, parts)), list(selection.columns), selection.rows(patterns))


def check_rows(job, warehouse):
    result = job.run(warehouse)
    assert list(result.columns) == job.columns
    assert_same_rows(result.fetchall(), job.rows)


def sample(jobs, share=1):
    """Varied jobs from the strategy `jobs`, those with the shortest answers first.

    Hypothesis draws runs of near-copies, many with an empty answer. Drawing is cheap beside running a
    statement, so draw several times as many as are wanted and keep one from each run.
    """
    drawn = []

    @settings(max_examples=max(round(settings().max_examples * share), 2) * DRAWS_PER_JOB)
    @given(jobs)
    def collect(job):
        drawn.append(job)

    collect()
    runs = [drawn[start : start + DRAWS_PER_JOB] for start in range(0, len(drawn), DRAWS_PER_JOB)]
    kept = [
        max(run, key=lambda job: (min(len(job.rows), 3), sum(map(len, job.tables.values())))) for run in runs
    ]
    return sorted(kept, key=lambda job: len(job.rows))


def check_jobs(jobs, warehouse, check=check_rows, share=1):
    """The first job to fail is the smallest that does. A slow engine gets only the largest few.

    A property that is mostly covered by others takes only a `share` of the usual number of jobs.
    """
    kept = sample(jobs, share)
    assert kept[-1].rows, "no job has any answer to compare"
    for job in kept[-(warehouse.jobs_per_property or len(kept)) :]:
        try:
            check(job, warehouse)
        except Exception as error:
            error.add_note(str(job))
            raise
