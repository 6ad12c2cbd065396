{# One row per segment of the baskets. #}
SELECT part, items AS items_coded, items AS antecedent_coded, size, n FROM {{ sets }} AS sets
