{# One row per item and word, with a bit for each basket that holds the item. #}
SELECT item, word, min(value) AS value, bit_or(one_bit) AS bits
FROM {{ occurrences }} AS occurrences
JOIN {{ placed }} AS placed ON placed.basket = occurrences.basket
GROUP BY item, word
