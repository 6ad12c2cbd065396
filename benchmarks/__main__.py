"""python -m benchmarks [SUITE ...]"""

import os
import platform
import re
from importlib.metadata import version

import click
import psutil

from benchmarks import report
from benchmarks.cliffs import cliffs, is_past_refusal
from benchmarks.runner import Settings, run_job
from benchmarks.suites import SUITES


@click.command(epilog=f"Suites: {', '.join(SUITES)}.")
@click.argument("suites", nargs=-1, type=click.Choice(list(SUITES)), metavar="[SUITE]...")
@click.option(
    "--jobs", default="", metavar="PATTERN", help="Only jobs whose name has this regular expression."
)
@click.option("--only", multiple=True, metavar="CONTENDER", help="Only contenders whose name starts so.")
@click.option("--skip", multiple=True, metavar="CONTENDER", help="No contender whose name starts so.")
@click.option(
    "--repeat", default=3, type=click.IntRange(1), show_default=True, help="Best of this many runs."
)
@click.option("--memory-cap", default=8.0, show_default=True, help="Gigabytes for each contender.")
@click.option("--prepare", is_flag=True, help="Build the input tables, print where they are, and stop.")
def main(
    suites: tuple[str, ...],
    jobs: str,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    repeat: int,
    memory_cap: float,
    prepare: bool,
) -> None:
    """Time minesql and its peers. Exits with 1 if answers differ, a contender fails or there is a cliff."""
    selected = {
        suite: [(index, job) for index, job in enumerate(SUITES[suite]) if re.search(jobs, job.name)]
        for suite in suites or SUITES
    }
    selected = {suite: found for suite, found in selected.items() if found}
    if not selected:
        raise click.UsageError(f"No job's name matches {jobs!r}.")
    try:
        paths = {
            (contender.dataset or job.dataset).build()
            for found in selected.values()
            for _, job in found
            for contender in job.contenders
        }
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from None
    if prepare:
        click.echo("\n".join(sorted(map(str, paths))))
        return

    settings = Settings(repeat, int(memory_cap * 1e9))
    click.echo(_describe_machine(repeat))
    summary: list[str] = []
    faulty = False
    for suite, found in selected.items():
        click.echo(f"\n## {suite}\n\n{report.JOB_HEADER}")
        results: report.Results = []
        for index, job in found:
            if is_past_refusal(job.sweep, results):
                continue
            chosen = [
                c for c in job.contenders if c.name.startswith(only or "") and not c.name.startswith(skip)
            ]
            outcomes = run_job(suite, index, job, chosen, settings)
            results.append((job, outcomes))
            faulty |= report.is_faulty(job, outcomes)
            for row in report.job_rows(job, outcomes):
                click.echo(row)
        for cliff in cliffs(results):
            click.echo(f"\nCLIFF: {cliff}")
            faulty = True
        summary += report.summary_rows(suite, results)
    if summary:
        click.echo("\n".join(["\n## summary\n", report.SUMMARY_HEADER, *summary]))
    raise SystemExit(faulty)


def _describe_machine(repeat: int) -> str:
    return (
        f"{os.cpu_count()} cores ({platform.machine()}), {psutil.virtual_memory().total / 2**30:.0f} GB,"
        f" Python {platform.python_version()}, DuckDB {version('duckdb')}; best of up to {repeat} runs."
    )


if __name__ == "__main__":
    main()
