"""Paths and a funnel in a generated click log, and how often RECOMMEND guesses the next page.

Rules are mined from the first three weeks. Each later click that follows another in its visit is then guessed
from the clicks before it.
"""

from pathlib import Path

import minesql

VISITS = "GROUP BY visitor_id, SESSIONS(seen_at, INTERVAL 30 MINUTE) SEQUENCE BY seen_at"

PREPARE = f"""
    CREATE TABLE clicks AS
    SELECT
        *,
        seen_at >= DATE '2026-01-26' AS is_held_out,
        seen_at - lag(seen_at) OVER (PARTITION BY visitor_id ORDER BY seen_at) <= INTERVAL 30 MINUTE
            AS is_next
    FROM read_table($clicks);

    CREATE TABLE rules AS
    MINE SEQUENTIAL RULES OF page FROM clicks WHERE NOT is_held_out {VISITS} CONSECUTIVE
    HAVING n >= 10 AND size <= 3
    RETURNING antecedent, consequent, follow_rate;

    CREATE TABLE hidden AS
    SELECT row_number() OVER () AS click, * FROM clicks WHERE is_held_out AND is_next
"""

# A click that no rule applies to counts as a miss. The longest antecedent that applies is trusted first.
HIT_RATES = """
    WITH histories AS (
        SELECT click, clicks.seen_at, clicks.page
        FROM hidden JOIN clicks ON clicks.visitor_id = hidden.visitor_id AND clicks.seen_at < hidden.seen_at
    ),
    by_rules AS (
        RECOMMEND 1 USING rules OF page FROM histories
        GROUP BY click SEQUENCE BY seen_at CONSECUTIVE MAX GAP INTERVAL 30 MINUTE
        ORDER BY len(antecedent) DESC, follow_rate DESC
    ),
    guesses AS (
        SELECT 'rules' AS method, click, item FROM by_rules
        UNION ALL
        SELECT 'commonest next page', click, (SELECT mode(page) FROM clicks WHERE is_next AND NOT is_held_out)
        FROM hidden
    )
    SELECT
        method,
        clicks,
        count(*) FILTER (WHERE item = page) AS hits,
        round(hits / clicks, 3) AS hit_rate
    FROM guesses JOIN hidden USING (click) CROSS JOIN (SELECT count(*) AS clicks FROM hidden)
    GROUP BY method, clicks
    ORDER BY hits DESC
"""

QUESTIONS = {
    "Which paths of three pages do visitors take?": f"""
        MINE SEQUENCES OF page FROM clicks {VISITS} CONSECUTIVE
        HAVING length = 3
        RETURNING elements, n, funnel, median_span
        ORDER BY n DESC LIMIT 5
    """,
    "Where do they drop out, and how long does each step take?": f"""
        WITH purchase AS (SELECT [['product'], ['cart'], ['checkout'], ['thank you']] AS elements)
        EVALUATE purchase OF page FROM clicks {VISITS}
        RETURNING elements, funnel, median_gaps
    """,
    "One guess at each held-out click:": HIT_RATES,
}

with minesql.connect() as db:
    db.sql(PREPARE, params={"clicks": str(Path(__file__).with_name("clicks.csv"))})
    for question, statement in QUESTIONS.items():
        print(question, db.sql(statement), sep="\n", end="\n\n")
