{# One row per item and run of 63 baskets, with a bit for each that holds it. Code 0 is in every basket. #}
SELECT code, word, code * {{ stride }} + word AS address, bits
FROM (
    SELECT {{ sql.sparse('code') }} AS code, {{ sql.quotient('place', 63) }} AS word, bit_or({{ sql.bit('place % 63') }}) AS bits
    FROM {{ occurrences }} AS occurrences
    JOIN {{ baskets }} AS baskets ON baskets.basket = occurrences.basket
    JOIN (SELECT DISTINCT item, code FROM {{ members }}) AS codes ON codes.item = occurrences.item
    GROUP BY 1, 2
    UNION ALL
    SELECT 0 AS code, {{ sql.quotient('place', 63) }} AS word, -1 AS bits FROM {{ baskets }} WHERE place % 63 = 0
) AS words
