{# The keys of the baskets that hold each pattern; an empty list if none does. #}
SELECT patterns.pattern, coalesce(held.baskets, {{ sql.any_empty_list }}) AS baskets
FROM {{ patterns }} AS patterns
LEFT JOIN (
    SELECT holders.pattern, {{ sql.collect_in_order('baskets.basket_key', 'baskets.basket_key') }} AS baskets
    FROM {{ holders }} AS holders
    JOIN {{ baskets }} AS baskets ON baskets.basket = holders.basket
    GROUP BY holders.pattern
) AS held ON held.pattern = patterns.pattern
