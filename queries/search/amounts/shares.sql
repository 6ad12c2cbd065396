{# One row per basket and item with an amount, as a share of the item's amounts in all baskets. #}
SELECT basket, occurrences.item, amount / total AS share
FROM {{ occurrences }} AS occurrences
JOIN (SELECT item, sum(amount) AS total FROM {{ occurrences }} GROUP BY item) AS totals ON totals.item = occurrences.item
WHERE amount > 0
