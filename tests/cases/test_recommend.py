from support import baskets


def test_what_a_basket_holds_is_not_recommended(warehouse):
    warehouse.load("sales", baskets("ab ab"))
    warehouse.load("carts", baskets("a ab c"))
    warehouse.save(
        "saved", "MINE RULES OF item FROM sales GROUP BY basket HAVING n >= 1 AND 'b' IN consequent"
    )
    rows = warehouse.sql("RECOMMEND 5 USING saved OF item FROM carts GROUP BY basket").fetchall()
    assert [row[:4] for row in rows] == [(1, 1, "b", ["a"])]
