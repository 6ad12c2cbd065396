"""A statement of each kind on the example data, and tables typed by hand, for the display's tests."""

from minesql.language.statement import Kind

RULES = "MINE RULES OF product FROM sales GROUP BY basket_id HAVING n >= 40 ORDER BY lift DESC"
TIMED = "OF product FROM sales GROUP BY customer_id SEQUENCE BY sold_at HAVING n >= 90"
STATEMENTS = {
    Kind.ITEMSETS: "MINE ITEMSETS OF product FROM sales GROUP BY basket_id HAVING n >= 60",
    Kind.RULES: RULES,
    Kind.NEGATIVE_PATTERNS: "MINE NEGATIVE PATTERNS OF product FROM sales GROUP BY basket_id "
    "HAVING side_n >= 100 AND lift <= 0.6",
    Kind.DEVIATIONS: "MINE DEVIATIONS OF area, children, app, BINS(age, 3) FROM customers "
    "TARGET weekly_spend HAVING n >= 10",
    Kind.SEQUENCES: f"MINE SEQUENCES {TIMED}",
    Kind.SEQUENTIAL_RULES: f"MINE SEQUENTIAL RULES {TIMED}",
}
COMPARED = """
    FROM (VALUES (['tea'], 100, 60, 40, 0.3, 0.1, 0.2, 3.0, 1e-9),
                 (['jam', 'rye'], 90, 10, 80, 0.05, 0.2, -0.15, 0.25, 0.2))
      AS t(items, n, n_test, n_control, support_test, support_control, difference, ratio, p_value)
"""
FUNNELS = """
    FROM (VALUES ([['home'], ['search'], ['cart']], 150, [1000, 600, 150], INTERVAL 90 SECOND),
                 ([['home'], ['offers']], 100, [1000, 100], INTERVAL 20 SECOND))
      AS t(elements, n, funnel, median_span)
"""
