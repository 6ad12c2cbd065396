import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import unavailable

import minesql
from minesql.display import report
from minesql.display.report import write_report

RULES = "MINE RULES OF product FROM sales GROUP BY basket_id HAVING n >= 40 AND size < 4 ORDER BY lift DESC"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        unavailable("chromium isn't on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's report offline. The page may ask for nothing else, and must log no error."""
    path, problems = tmp_path / "report.html", []
    page = browser.new_page(offline=True)
    page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
    page.on("pageerror", lambda failure: problems.append(failure))
    page.on("console", lambda message: message.type != "error" or problems.append(message.text))

    def show(result, write=write_report):
        write(result, path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert problems == []


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})").all_text_contents()


def test_the_page_has_the_statement_and_the_pictures(shop, show):
    rules = shop.sql(RULES)
    page = show(rules)
    assert page.text_content("#statement") == RULES
    expect(page.locator("#picture .point")).to_have_count(len(rules))
    for style, top in (("network", 30), ("matrix", 40), ("bars", 20)):
        page.click(f"button[value={style}]")
        expect(page.locator("#picture .gtitle")).to_have_text(f"The top {top} of {len(rules)} rules")


def test_the_table_searches_sorts_and_pages(shop, show):
    rules = shop.sql(RULES).fetchall()
    page = show(shop.sql(RULES))
    page.click("#next")
    assert column(page, 3) == [str(rule[2]) for rule in rules[25:50]]
    page.get_by_role("button", name="n", exact=True).click()
    assert list(map(int, column(page, 3))) == sorted((rule[2] for rule in rules), reverse=True)[:25]
    page.fill("#search", "BRIE wine")
    assert len(column(page, 1)) == sum({"brie", "red wine"} <= {*rule[0], *rule[1]} for rule in rules) > 0
    page.fill("#search", "no such thing")
    assert page.text_content("#count") == "No rows"


@pytest.mark.parametrize(
    "statement",
    [
        "MINE RULES OF item FROM marked GROUP BY basket",
        "MINE SEQUENTIAL RULES OF item FROM marked GROUP BY basket SEQUENCE BY moment",
    ],
)
def test_item_text_is_never_markup(db, markup, show, statement):
    statement += """ HAVING n >= 3 AND size = 2 RETURNING *, '</pre><b>' AS "<a href=x>name</a>" """
    page = show(db.sql(statement))
    assert page.text_content("#statement") == statement.strip()
    assert all(item in page.text_content("tbody") for item in markup)
    for tab in page.locator("nav button").all():
        tab.click()
        if tab.get_attribute("value") == "scatter":
            page.evaluate("Plotly.Fx.hover('picture', [{curveNumber: 0, pointNumber: 0}])")
            expect(page.locator(".hoverlayer")).to_contain_text("<a href=x>name</a> = </pre><b>")
        else:
            expect(page.locator("#picture")).to_contain_text("<b>R&amp;D</b> $x$")
        assert page.locator("main img, main b, main svg a").count() == 0
    assert page.evaluate("window.hit") is None


def test_a_figure_offers_no_upload(shop, show):
    page = show(shop.sql(RULES), lambda rules, path: rules.plot().write_html(path))
    expect(page.locator(".modebar-btn").first).to_be_attached()
    assert page.locator("[data-title^=Share]").count() == 0


def test_plain_and_empty_results_get_a_table_alone(shop, show):
    page = show(shop.sql("SELECT unnest([2, NULL, 'inf'::DOUBLE, -1]) AS x"))
    page.click("th")
    assert column(page, 1) == ["inf", "2.0", "-1.0", "NULL"]
    assert page.locator("nav").count() == 0
    assert show(shop.sql(RULES.replace("40", "4000"))).text_content("main h1") == "0 rules"


def test_what_is_left_out_is_said(db, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MAX_ROWS", 2)
    with pytest.warns(minesql.Notice, match="the first 2 of 3 rows"):
        write_report(db.sql("SELECT [range] AS items FROM range(3)"), tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "the first 2 of 3 rows" in page
    assert "The bars picture is left out" in page


def test_a_missing_folder_is_an_error(db, tmp_path):
    with pytest.raises(minesql.Error, match="Can't write"):
        write_report(db.sql("SELECT 1"), tmp_path / "absent" / "report.html")
