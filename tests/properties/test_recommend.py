"""RECOMMEND offers each basket the most confident items that it lacks, each with a rule that applies."""

from dataclasses import dataclass

from clauses import thresholds
from generators import ALPHABETS, keyed, shops
from hypothesis import strategies as st
from jobs import Job, check_jobs
from oracle.results import RULES, Selection
from oracle.rules import offers, rules
from support import table


@dataclass(frozen=True, kw_only=True)
class RecommendJob(Job):
    """Its rows are (cart, rank, confidence): the order of equally confident items is left open."""

    carts: dict
    saved_rules: list


@st.composite
def recommend_jobs(draw):
    alphabet, k = draw(st.sampled_from(ALPHABETS)), draw(st.integers(1, 4))
    shop, mined = draw(shops(5, alphabet)), Selection(RULES, [draw(thresholds())])
    saved_rules = mined.patterns(rules(shop.data))
    carts = draw(keyed(st.sets(st.sampled_from(alphabet), min_size=1, max_size=3), 3, 6))
    lines = [(cart, item) for cart, items in carts.items() for item in sorted(items)]
    return RecommendJob(
        tables={**shop.tables, "carts": table(lines, cart=int, item=type(alphabet[0]))},
        saved={"saved": f"MINE RULES {shop.source} {mined.sql}"},
        statement=f"RECOMMEND {k} USING saved OF item FROM carts GROUP BY cart",
        columns=["cart", "rank", "item", "antecedent"],
        rows=[
            (cart, rank, confidence)
            for cart, items in carts.items()
            for rank, confidence in enumerate(
                sorted(offers(saved_rules, items).values(), reverse=True)[:k], 1
            )
        ],
        carts=carts,
        saved_rules=saved_rules,
    )


def check_recommendations(job, warehouse):
    result = job.run(warehouse)
    assert list(result.columns)[:4] == job.columns
    rows = [row[:4] for row in result.fetchall()]
    confidence = {(*r["antecedent"], *r["consequent"]): r["confidence"] for r in job.saved_rules}
    assert [(cart, rank, confidence[*antecedent, item]) for cart, rank, item, antecedent in rows] == job.rows
    assert len({(cart, item) for cart, _, item, _ in rows}) == len(rows)
    for cart, _, item, antecedent in rows:
        assert item not in job.carts[cart]
        assert job.carts[cart].issuperset(antecedent)


def test_the_best_items_for_each_cart(warehouse):
    check_jobs(recommend_jobs(), warehouse, check_recommendations)
