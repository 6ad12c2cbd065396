{# One row per basket, as a bit of a word. `value` numbers the distinct targets, and a word holds only one. #}
WITH ranked AS (
    SELECT
        part,
        basket,
        target,
        rank() OVER (ORDER BY part ASC, target ASC) AS value,
        row_number() OVER (ORDER BY part ASC, target ASC) AS place
    FROM (
        SELECT part, basket, {{ sql.double('CASE WHEN target THEN 1 ELSE 0 END' if is_test else 'target') }} AS target
        FROM {{ baskets }} AS baskets
    ) AS baskets
)
SELECT
    part,
    basket,
    target,
    value,
    place - (place - value) % 63 AS word,
    {{ sql.bit('(place - value) % 63') }} AS one_bit
FROM ranked
