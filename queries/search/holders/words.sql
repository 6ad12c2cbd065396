{# One row per item and run of 63 baskets, with a bit for each that holds it. #}
SELECT item, {{ sql.quotient('place', 63) }} AS word, bit_or({{ sql.bit('place % 63') }}) AS bits
FROM {{ occurrences }} AS occurrences
JOIN {{ baskets }} AS baskets ON baskets.basket = occurrences.basket
WHERE item IN (SELECT item FROM {{ members }})
GROUP BY 1, 2
