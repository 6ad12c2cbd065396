import pytest
from findings import RULES, STATEMENTS

import minesql
from minesql.display import report, wording
from minesql.display.columns import entry
from minesql.display.report import write_report
from minesql.display.source import Outline
from minesql.language.statement import Kind
from minesql.patterns.kinds import pattern_kind

BY_STORE = RULES.replace("GROUP", "PARTITION BY store GROUP").replace("40", "10")


@pytest.mark.parametrize(
    ("statement", "notice"),
    [
        (RULES, None),
        (f"{RULES} LIMIT 5000", None),
        (f"{RULES} LIMIT 5", "LIMIT kept only the first 5 rules."),
        (f"{BY_STORE} LIMIT 5", "LIMIT kept only the first 5 rules of each store."),
        (f"FROM ({RULES}) LIMIT 5000", None),
        (f"FROM ({RULES}) LIMIT 5", "The statement has a LIMIT"),
        (f"FROM ({RULES} LIMIT 5) WHERE n > 50", "The statement has a LIMIT"),
    ],
)
def test_a_limit_is_said_if_it_may_have_cut(shop, statement, notice):
    result = shop.sql(statement)
    said = wording.limit_notice(Outline(result), result.fetchall())
    assert said.startswith(notice) if notice else said is None


@pytest.mark.parametrize("kind", Kind)
def test_every_measure_is_explained(shop, kind):
    outline = Outline(shop.sql(STATEMENTS[kind]))
    lists = {"items", "elements", "antecedent", "consequent", "baskets"}
    offered = pattern_kind(kind, outline.source.parsed).offered().columns - lists
    assert [name for name in offered if not entry(name, outline).explanation] == []


def test_a_result_with_value_is_ranked_by_it(shop):
    result = shop.sql("MINE ITEMSETS OF range AS x FROM range(3) VALUE range LIMIT 2")
    assert Outline(result).ranking == ("total_value", "highest")


def test_a_name_that_the_analyst_made_up_is_not_explained_as_a_measure(shop):
    outline = Outline(
        shop.sql(RULES.replace("ORDER", "RETURNING antecedent, consequent, n AS support ORDER"))
    )
    assert entry("support", outline).explanation == ""
    assert entry("ratio", Outline(shop.sql(f"SELECT *, 2 AS ratio FROM ({RULES})"))).explanation == ""


@pytest.mark.parametrize(
    ("sides", "columns", "said"),
    [
        ("['a'] AS items", "n total_value value_share", "worth {total_value} there, {value_share} of all"),
        ("['a'] AS items", "n_test n_control value_test value_control value_difference", "a change of"),
        (
            "['a'] AS antecedent, ['b'] AS consequent",
            "n_test n_control confidence_test confidence_control",
            "{confidence_test} in the test group have {consequent}",
        ),
        (
            "[['a']] AS antecedent, [['b']] AS consequent",
            "occasions followed follow_rate follow_lift",
            "{followed} of {occasions} occasions",
        ),
    ],
)
def test_values_comparisons_and_follow_rates_have_sentences(db, sides, columns, said):
    outline = Outline(db.sql(f"SELECT {sides}, " + ", ".join(f"1 AS {name}" for name in columns.split())))
    assert said in " ".join(wording.sentences(outline))
    assert all(entry(name, outline).explanation for name in columns.split())


def test_recommendations_have_their_rules_measures_and_no_pictures(shop):
    shop.sql(RULES).save("rules")
    outline = Outline(shop.sql("RECOMMEND 1 USING rules OF product FROM sales GROUP BY basket_id"))
    assert (outline.kind, entry("confidence", outline).format) == (None, "share")


def test_the_introduction_says_what_is_counted(shop):
    outline = Outline(shop.sql(STATEMENTS[Kind.SEQUENCES]))
    said = "Found in 300 sequences. Rows with the same customer_id make one sequence."
    assert wording.introduction(outline, {300}) == said
    assert entry("n", outline).explanation == "How many sequences hold the whole pattern."
    assert "weren't tested against chance" in wording.on_chance(outline)


def test_no_parameter_reaches_the_page(shop, tmp_path):
    statement = """MINE DEVIATIONS OF product FROM sales GROUP BY md5($salt || basket_id)
        TARGET SUM(quantity + length($salt)) HAVING n >= 200 ORDER BY n + length($salt)"""
    result = shop.sql(statement, {"salt": "pepper-7"})
    write_report(result, tmp_path / "report.html")
    assert "pepper-7" not in (tmp_path / "report.html").read_text(encoding="utf-8")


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


@pytest.mark.parametrize(
    ("value", "ranking"), [("", ("p_value", "lowest")), ("VALUE basket_id", ("value_difference", "largest"))]
)
@pytest.mark.filterwarnings("ignore::minesql.Notice")
def test_a_comparison_keeps_its_order_and_names_its_groups(shop, value, ranking):
    source = f"OF product FROM sales GROUP BY basket_id {value} COMPARE basket_id % 2 = 0"
    outline = Outline(shop.sql(f"MINE ITEMSETS {source} HAVING n >= 2 AND size = 1"))
    assert outline.ranking == ranking
    assert "where basket_id % 2 = 0 is true" in wording.introduction(outline, set())
