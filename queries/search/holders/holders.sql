{# One row per pattern and basket that holds it. #}
SELECT shared.pattern, baskets.basket
FROM {{ sql.spread(shared, '*') }} AS shared
JOIN (
    SELECT basket, {{ sql.quotient('place', 63) }} AS word, {{ sql.bit('place % 63') }} AS one_bit FROM {{ baskets }}
) AS baskets ON baskets.word = shared.word
WHERE (shared.bits & baskets.one_bit) <> 0
