"""Times a report of 100,000 rules in Chromium: python -m benchmarks.report_page

Exits with 1 if it takes over 3 s to open or 0.3 s to filter, or if a filter keeps the wrong number of rules.
"""

import os
import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import click
from playwright.sync_api import Page, sync_playwright

import minesql
from minesql.display.report import write_report

RULES = "MINE RULES OF item FROM groceries GROUP BY basket HAVING n >= 5 ORDER BY lift DESC LIMIT 100000"
OPEN_SECONDS, FILTER_SECONDS = 3.0, 0.3
# A control, what is typed in it, and the same condition in SQL. The first keeps nearly every rule to draw.
FILTERS = [
    ("Confidence at least", "1", "confidence >= 0.01"),
    ("Confidence at least", "70", "confidence >= 0.7"),
    ("Without item", "yogurt", "NOT list_contains(antecedent || consequent, 'yogurt')"),
    ("Right side has", "yogurt", "list_contains(consequent, 'yogurt')"),
]
# Each ends once the frame that shows the change has been painted.
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
TIME_OPENING = f"async () => {{ await {PAINTED}; return performance.now() / 1000; }}"
TIME_TYPING = f"""async (input, text) => {{
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event(input.type === "number" ? "input" : "change"));
    await {PAINTED};
    return (performance.now() - start) / 1000;
}}"""


@click.command()
@click.option(
    "--repeat", default=5, type=click.IntRange(1), show_default=True, help="The median of this many."
)
def main(repeat: int) -> None:
    if "MINESQL_DATA" not in os.environ:
        raise click.ClickException("Set MINESQL_DATA to the folder of public data.")
    groceries = Path(os.environ["MINESQL_DATA"], "tables", "groceries.csv")
    with minesql.connect() as db, tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        db.sql("CREATE TABLE groceries AS FROM read_csv($path)", {"path": str(groceries)})
        rules, path = db.sql(RULES), Path(folder, "report.html")
        start = perf_counter()
        write_report(rules, path)
        seconds, megabytes = perf_counter() - start, path.stat().st_size / 1e6
        click.echo(f"{len(rules):,} rules, written in {seconds:.1f} s to {megabytes:.1f} MB.\n")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        opening = []
        for _ in range(repeat):  # each in a new context, so with nothing cached
            with browser.new_context(offline=True) as context:
                opening.append(_opened(context.new_page(), path))
        page = browser.new_page(offline=True)
        _opened(page, path)
        timings = [("open", median(opening), OPEN_SECONDS)]
        for control, text, condition in FILTERS:
            kept = len(db.sql(f"FROM {rules.table} WHERE {condition}"))
            times = [_filtered(page, control, text, kept) for _ in range(repeat)]
            timings.append((f"{control} {text}: {kept:,} rules", median(times), FILTER_SECONDS))
    click.echo("| step | seconds | limit |\n|---|---|---|")
    for name, seconds, limit in timings:
        click.echo(f"| {name} | {seconds:.2f} | {limit} |")
    raise SystemExit(any(seconds > limit for _, seconds, limit in timings))


def _opened(page: Page, path: Path) -> float:
    page.goto(path.as_uri())
    page.wait_for_selector("main[aria-busy=false]")
    return float(page.evaluate(TIME_OPENING))


def _filtered(page: Page, control: str, text: str, kept: int) -> float:
    seconds = page.get_by_label(control, exact=True).evaluate(TIME_TYPING, text)
    if not (count := page.inner_text("#count")).startswith(f"{kept:,} of"):
        raise click.ClickException(f"{control} {text} should keep {kept:,} rules, but the page says {count}.")
    page.click(".chip")
    return float(seconds)


if __name__ == "__main__":
    main()
