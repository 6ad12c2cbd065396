"""The report, offline and from file://, in each browser. What needs no browser is in test_wording.py."""

import csv
import json
import shutil
import subprocess
from decimal import Decimal
from itertools import takewhile

import pytest
from findings import COMPARED, FUNNELS, RULES, STATEMENTS
from support import optional, records, unavailable

from minesql.display.report import write_report
from minesql.language.statement import Kind

browsing = optional("playwright.sync_api")
expect = browsing.expect

BROWSERS = {
    "chromium": ("chromium", {"args": ["--disable-gpu", "--disable-quic"]}),
    "firefox-esr": ("firefox", {"channel": "moz-firefox"}),
}
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
# The box of each line of text that is showing, and whether an element around it cuts it.
TEXT_BOXES = """() => {
    const walker = document.createTreeWalker(document.querySelector("#body"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, range = document.createRange();
        if (!node.data.trim() || node.parentElement.closest("select, title")) continue;
        const card = (node.parentElement.closest(".card") ?? document.body).getBoundingClientRect();
        range.selectNode(node);
        for (const { left, right, top, bottom } of range.getClientRects()) {
            const isCut = left < card.left || right > card.right;
            found.push({ text: node.data, left, right, top, bottom, isCut });
        }
    }
    return JSON.stringify(found);
}"""


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=BROWSERS)
def tab(request, downloads):
    """One page for all of a browser's tests, and the list of what went wrong in it."""
    path = shutil.which(request.param)
    if not path:
        unavailable(f"{request.param} isn't on PATH")
    with browsing.sync_playwright() as playwright:
        name, options = BROWSERS[request.param]
        browser = playwright[name].launch(executable_path=path, downloads_path=downloads, **options)
        page, problems = browser.new_page(offline=True), []
        page.on(
            "request",
            lambda sent: sent.url.startswith(("file:", "blob:", "data:")) or problems.append(sent.url),
        )
        page.on("pageerror", lambda failure: problems.append(failure))
        page.on("console", lambda message: message.type != "error" or problems.append(message.text))
        yield page, problems
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a result's report. The page may ask for nothing else, and must log no error."""
    page, problems = tab
    problems.clear()

    def show(result):
        write_report(result, tmp_path / "report.html")
        page.set_viewport_size(LAPTOP)
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("main[aria-busy=false]")
        return page

    yield show
    assert problems == []


def column(page, title):
    return page.locator(f'#grid td[data-title="{title}"]').all_text_contents()


def pick(page, title, name):
    page.get_by_label(title, exact=True).fill(name)
    page.keyboard.press("Enter")


def downloaded(page, folder):
    """Watches the folder, since Playwright doesn't hear of Firefox's downloads."""
    before = set(folder.iterdir())
    page.click("#download")
    for _ in range(600):
        page.wait_for_timeout(50)
        for path in set(folder.iterdir()) - before:
            if path.suffix in ("", ".csv") and path.read_bytes().endswith(b"\r\n"):
                with path.open(encoding="utf-8-sig", newline="") as file:
                    return list(csv.DictReader(file))
    pytest.fail("Nothing was downloaded.")


def label(rule):
    return f"{', '.join(rule['antecedent'])} => {', '.join(rule['consequent'])}"


def faults_of_layout(page):
    boxes = sorted(json.loads(page.evaluate(TEXT_BOXES)), key=lambda box: box["top"])
    assert len(boxes) > 20
    overlaps = [
        (one["text"], other["text"])
        for at, one in enumerate(boxes, 1)
        for other in takewhile(lambda other, one=one: other["top"] < one["bottom"] - 3, boxes[at:])
        if min(one["right"], other["right"]) - max(one["left"], other["left"]) > 1
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return overlaps + [box["text"] for box in boxes if box["isCut"]] + ["scrolls sideways"] * too_wide


def test_filters_drive_the_findings_the_pictures_the_table_and_the_download(shop, show, downloads):
    rules = shop.sql(RULES.replace("40", "8"))
    wanted = [
        rule for rule in records(rules) if rule["consequent"] == ["pasta"] and rule["confidence"] >= 0.7
    ]
    assert len(wanted) > 25
    page = show(rules)
    pick(page, "Right side has", "pasta")
    page.get_by_label("Confidence at least").fill("70")
    assert page.text_content("#count") == f"{len(wanted)} of {len(rules):,} rules"
    assert column(page, "Rule") == list(map(label, wanted[:25]))
    assert all("also have pasta" in text for text in page.locator(".finding").all_text_contents())
    assert page.text_content("#picture-title") == f"{len(wanted)} rules"
    page.click("button[value=bars]")
    assert (
        page.text_content("#picture-title") == f"The first 20 of {len(wanted)} rules, by lift (highest first)"
    )
    assert page.locator("#picture .name").all_text_contents() == list(map(label, wanted[:20]))
    page.click("button[value=network]")
    assert page.locator(".node.right").all_text_contents() == ["pasta"]
    rows = [{name: json.loads(row[name]) for name in rules.columns} for row in downloaded(page, downloads)]
    assert rows == wanted
    while page.locator(".chip").count():
        page.locator(".chip").first.click()
    assert page.text_content("#count") == f"All {len(rules):,} rules"
    assert page.get_by_label("Confidence at least").input_value() == ""


def test_the_groceries_figures(db, shared_data, show, downloads):
    db.sql(
        "CREATE TABLE groceries AS FROM read_csv($path)", {"path": str(shared_data / "tables/groceries.csv")}
    )
    rules = db.sql(
        "MINE RULES OF item FROM groceries GROUP BY basket HAVING support >= 0.001 AND confidence >= 0.5"
    )
    page = show(rules)
    assert page.text_content("#picture-title") == "5,668 rules"
    pick(page, "Right side has", "yogurt")
    page.get_by_label("Confidence at least").fill("70")
    assert page.text_content("#count") == "67 of 5,668 rules"
    assert len(downloaded(page, downloads)) == 67


def test_items_and_partitions_match_whole(db, show):
    page = show(
        db.sql("""
            SELECT store, [item] AS items, 1 AS n
            FROM unnest([1, 2, 10]) AS s(store), unnest(['ham', 'hamburger meat', 'a, b']) AS i(item)
        """)
    )
    pick(page, "With item", "hamb")
    expect(page.get_by_role("alert").first).to_contain_text("Nothing here is called")
    pick(page, "Without item", "a, b")
    assert set(column(page, "Itemset")) == {"ham", "hamburger meat"}
    pick(page, "With item", "Ham")
    assert page.locator("select[name=store] option").all_text_contents() == ["all", "1", "2", "10"]
    page.select_option("select[name=store]", label="1")
    assert (column(page, "store"), column(page, "Itemset")) == (["1"], ["ham"])
    assert page.locator("#picture .name").all_text_contents() == ["store 1: ham"]
    page.get_by_label("With item", exact=True).fill("hamburger meat")
    page.keyboard.press("Enter")
    assert page.text_content("#count") == "0 of 9 itemsets"


def test_the_download_is_exact_and_holds_no_formula(db, show, downloads):
    page = show(
        db.sql("""
            SELECT ['=1+1', 'é"x'] AS items, 9007199254740993 AS n, 1 / 3 AS support, 7.9e-141 AS p_value,
              12345678901234567.891::DECIMAL(30, 3) AS total_value, ' @a\nb' AS "+note", NULL AS nothing
        """)
    )
    [row] = downloaded(page, downloads)
    assert (row["label"], json.loads(row["items"])) == ("'=1+1, é\"x", ["=1+1", 'é"x'])
    assert (int(row["n"]), float(row["support"]), float(row["p_value"])) == (2**53 + 1, 1 / 3, 7.9e-141)
    assert Decimal(row["total_value"]) == Decimal("12345678901234567.891")
    assert (row["'+note"], row["nothing"]) == ("' @a\nb", "")


def test_measures_are_explained_and_written_one_way(db, show):
    page = show(
        db.sql("""
            FROM (VALUES (['a'], ['b'], 1200, 1900, 0.12, 12 / 19, 2.5, 7.9e-141),
                         (['c'], ['d'], 1, 1, 0.0009, 0.99999, 1.1, 0.55349535))
              AS t(antecedent, consequent, n, n_antecedent, support, confidence, lift, q_value)
        """)
    )
    assert column(page, "Confidence") == ["63.2%", ">99.9%"]
    assert column(page, "q-value") == ["<0.001", "0.553"]
    assert all(tick.endswith("%") for tick in page.locator(".ytick").all_text_contents())
    strong, weak = (text.strip() for text in page.locator(".finding p").all_text_contents())
    assert strong == (
        "Of the 1,900 baskets with a, 1,200 (63.2%) also have b. That is 2.50\N{MULTIPLICATION SIGN} "
        "the rate among all baskets. It is unlikely to be chance (q-value <0.001)."
    )
    assert weak.startswith("Of the 1 basket with c, 1 (>99.9%) also has d.")
    assert weak.endswith("This could be chance (q-value 0.553).")
    assert "How many baskets hold the whole pattern." in page.text_content("#glossary")
    assert page.locator("#glossary dt").count() == 6


def test_a_crowded_dot_says_so_and_every_mark_leads_to_its_rows(db, show):
    page = show(
        db.sql("""
            SELECT ['a' || range] AS antecedent, ['b'] AS consequent, 5 AS n, 3000 - range AS lift,
              if(range < 2999, 0.1, 0.9) AS support, 0.5 AS confidence
            FROM range(3000)
        """)
    )
    assert "The largest dot holds 2,999 rules." in page.text_content("#legend")

    def click_dot(number):
        page.locator("#picture").scroll_into_view_if_needed()
        box = page.locator("#scatter .point").nth(number).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#reading")).to_contain_text("also have b")
        page.mouse.down()
        page.mouse.up()

    click_dot(1)  # the commonest rule, which comes last
    expect(page.locator(".chosen .pattern")).to_have_text("a2999 => b")
    expect(page.locator(".chosen")).to_be_in_viewport()
    page.click("button[value=bars]")
    page.locator("#picture .mark").nth(3).click()
    expect(page.locator(".chosen .pattern")).to_have_text("a3 => b")
    page.click("button[value=scatter]")
    click_dot(0)
    expect(page.locator("#count")).to_have_text("2,999 of 3,000 rules")


def test_deviations_show_the_largest_differences_with_a_legend(shop, show):
    found = shop.sql(STATEMENTS[Kind.DEVIATIONS])
    page = show(found)
    title = f"The first 25 of {len(found)} deviations, by "
    assert page.text_content("#picture-title") == title + "difference (largest first)"
    spenders = ", ".join(max(records(found), key=lambda row: row["mean"])["antecedent"])
    assert spenders in page.locator("#picture .name").all_text_contents()
    assert spenders in page.text_content("#findings")
    assert page.locator("#legend span").all_text_contents() == [
        "above the others",
        "below the others",
        "could be chance",
    ]
    page.click("th:has-text('Median')")
    expect(page.locator("#picture-title")).to_have_text(title + "median (highest first)")
    medians = sorted((row["median"] for row in records(found)), reverse=True)
    assert list(map(float, column(page, "Median"))) == pytest.approx(medians[:25], abs=0.006)
    page.select_option("#ranking", "rows (lowest first)")
    assert column(page, "Rows")[0] == "10"


def test_a_cut_by_limit_is_said(shop, show):
    page = show(shop.sql(STATEMENTS[Kind.ITEMSETS] + " LIMIT 5"))
    expect(page.locator("header .notice")).to_have_text(
        "LIMIT kept only the first 5 itemsets. There may be more."
    )


def test_a_comparison_has_a_sentence_and_a_picture(db, show):
    page = show(db.sql(COMPARED))
    said = "60 baskets of the test group (30.0%) have tea, against 40 of the control group (10.0%)."
    assert said in page.text_content("#findings")
    assert page.locator("#picture .figure").all_text_contents() == ["30.0% vs 10.0%", "5.0% vs 20.0%"]
    test, control = (bar.bounding_box()["width"] for bar in page.locator("#picture .bar").all()[:2])
    assert test == pytest.approx(3 * control, abs=2)
    assert column(page, "Difference") == ["+20.0\xa0pts", "-15.0\xa0pts"]


def test_a_funnel_shows_the_drop_off(db, show):
    page = show(db.sql(FUNNELS))
    steps = page.locator(".path").first
    assert steps.locator(".name").all_text_contents() == ["home", "-> search", "-> cart"]
    assert steps.locator(".figure").all_text_contents() == [
        "1,000",
        "600 (40.0% drop off)",
        "150 (75.0% drop off)",
    ]


@pytest.mark.parametrize(
    "statement", [*STATEMENTS.values(), COMPARED, FUNNELS], ids=[*STATEMENTS, "compared", "funnels"]
)
def test_no_text_overlaps_or_is_cut_on_a_laptop_or_a_phone(shop, show, statement):
    page = show(shop.sql(statement))
    for screen in (LAPTOP, PHONE):
        page.set_viewport_size(screen)
        for button in page.locator("#pictures nav button").all():
            button.click()
            assert faults_of_layout(page) == [], (screen, button.text_content())


def test_a_swipe_neither_zooms_nor_clicks(shop, show):
    page = show(shop.sql(RULES))
    page.set_viewport_size(PHONE)
    expect(page.locator("#grid")).to_contain_class("stacked")
    dot = page.locator("#scatter .point").first
    dot.scroll_into_view_if_needed()
    box, ticks = dot.bounding_box(), page.locator(".xtick").all_text_contents()
    page.mouse.move(box["x"] + 3, box["y"] + 3)
    page.mouse.down()
    page.mouse.move(box["x"] + 80, box["y"] + 80, steps=3)
    page.mouse.up()
    assert page.locator(".xtick").all_text_contents() == ticks
    swipe = "area => area.dispatchEvent(new Event('touchmove', { bubbles: true, cancelable: true }))"
    assert dot.evaluate(swipe), "the page must be left to scroll"


@pytest.mark.parametrize(
    "returning", ["*", "*, leverage, conviction, chi2, kulczynski, jaccard, phi, p_value"]
)
def test_paper_keeps_every_column_and_item(shop, show, tmp_path, returning):
    if not shutil.which("pdftotext"):
        unavailable("pdftotext isn't on PATH")
    items = "OF 'best organic free-range ' || product FROM"
    rules = shop.sql(RULES.replace("OF product FROM", items).replace("ORDER", f"RETURNING {returning} ORDER"))
    page = show(rules)
    cells = page.locator("#grid td").all_text_contents()
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "report.pdf", "-"], text=True)
    assert len(cells) == 25 * (len(rules.columns) - 2)
    assert [cell for cell in cells if "".join(cell.split()) not in "".join(text.split())] == []


@pytest.mark.parametrize("kind", ["RULES", "SEQUENTIAL RULES"])
def test_item_text_is_never_markup(db, markup, show, kind):
    statement = f"""MINE {kind} OF item FROM marked GROUP BY basket {"SEQUENCE BY moment" * (kind != "RULES")}
        HAVING n >= 3 AND size = 2 RETURNING *, '</pre><b>' AS "<a href=x>name</a>" """
    rules = db.sql(statement)
    page = show(rules)
    assert page.text_content("#statement") == rules.statement
    assert all(item in page.text_content("#grid") for item in [*markup, "<a href=x>name</a>", "</pre><b>"])
    for button in page.locator("#pictures nav button").all():
        button.click()
        if button.text_content() != "scatter":
            expect(page.locator("#picture")).to_contain_text("<b>R&amp;D</b> $x$")
        assert page.locator("main img, main b, main a").count() == 0
    assert page.evaluate("window.hit") is None


def test_plain_and_empty_results_get_a_table_alone(shop, show):
    page = show(shop.sql("SELECT unnest([2.5, NULL, 'inf'::DOUBLE, -1]) AS x"))
    page.click("th")
    expect(page.locator("#grid td")).to_have_text(["∞", "2.500", "-1.000", "\N{EN DASH}"])
    assert page.locator("#pictures, #findings").count() == 0
    assert show(shop.sql(RULES.replace("40", "4000"))).text_content("h1") == "0 rules"
    assert "n >= 40" in show(shop.sql(f"EXPLAIN {RULES}")).text_content("main")


def test_a_figure_keeps_items_as_text_and_offers_no_upload(db, markup, tab, tmp_path):
    page, _ = tab
    rules = db.sql("MINE RULES OF item FROM marked GROUP BY basket HAVING n >= 3 AND size = 2")
    rules.plot("network").write_html(tmp_path / "figure.html")
    page.goto((tmp_path / "figure.html").as_uri())
    expect(page.locator(".modebar-btn").first).to_be_attached()
    expect(page.locator(".scatterlayer")).to_contain_text("<b>R&amp;D</b> $x$")
    assert page.locator("[data-title^=Share], .scatterlayer a").count() == 0
