{# One row per basket, as a bit of a word. `value` numbers the distinct targets, and a word holds only one.
   Baskets with like items are neighbours, so that a pattern's bits fall in few words. #}
WITH likeness AS (
    SELECT basket, min(items.n) AS rarest, sum(1e0 / items.n) AS rarity
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    GROUP BY basket
),
ranked AS (
    SELECT
        part,
        baskets.basket,
        target,
        rank() OVER (ORDER BY part ASC, target ASC) AS value,
        row_number() OVER (ORDER BY part ASC, target ASC, rarest ASC, rarity ASC) AS place
    FROM (
        SELECT part, basket, {{ sql.double('CASE WHEN target THEN 1 ELSE 0 END' if is_test else 'target') }} AS target
        FROM {{ baskets }} AS baskets
    ) AS baskets
    LEFT JOIN likeness ON likeness.basket = baskets.basket
)
SELECT
    part,
    basket,
    target,
    value,
    place - (place - value) % 63 AS word,
    {{ sql.bit('(place - value) % 63') }} AS one_bit
FROM ranked
