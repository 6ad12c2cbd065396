{# One row per itemset. #}
SELECT part, items AS items_coded, size, n FROM {{ sets }} AS sets
