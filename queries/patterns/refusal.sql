{# What made a statement pass max_patterns.

   Long baskets are the usual cause. At n >= 2, two baskets that share 30 items make a billion frequent sets. #}

{# One row, for the partition most likely to blame: part, n_total, min_n, its `frequent` items, those `shared` by its min_n longest
   baskets, the length and key of the longest, and its `keys`. If none shares `many`, it is the one with the most pairs. #}
{% macro worst_partition(occurrences, items, thresholds, parts, keys, baskets, many) %}
WITH held AS (
    SELECT items.part, occurrences.basket, occurrences.item
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
),
ranked AS (
    SELECT part, basket, count(*) AS length, row_number() OVER (PARTITION BY part ORDER BY count(*) DESC, basket ASC) AS standing
    FROM held
    GROUP BY part, basket
),
shared AS (
    SELECT part, count(*) AS in_common
    FROM (
        SELECT ranked.part
        FROM ranked
        JOIN {{ thresholds }} AS thresholds ON thresholds.part = ranked.part AND ranked.standing <= thresholds.min_n
        JOIN held ON held.basket = ranked.basket
        GROUP BY ranked.part, held.item
        HAVING count(DISTINCT held.basket) = min(thresholds.min_n)
    ) AS in_all
    GROUP BY part
),
volumes AS (
    SELECT
        part,
        max(length) AS longest,
        max(CASE WHEN standing = 1 THEN basket END) AS longest_basket,
        sum({{ sql.double('length') }} * length) AS pairs
    FROM ranked
    GROUP BY part
),
worst AS (
    SELECT volumes.part, coalesce(in_common, 0) AS shared, longest AS length, longest_basket AS basket
    FROM volumes
    LEFT JOIN shared ON shared.part = volumes.part
    ORDER BY CASE WHEN in_common >= {{ many }} THEN in_common ELSE 0 END DESC, pairs DESC, volumes.part ASC
    LIMIT 1
)
SELECT worst.part, thresholds.n_total, min_n, frequent, shared, length, basket_key{% for key in keys %}, parts.{{ key }}{% endfor %}

FROM worst
JOIN (SELECT part, count(*) AS frequent FROM {{ items }} AS items GROUP BY part) AS counts ON counts.part = worst.part
JOIN {{ thresholds }} AS thresholds ON thresholds.part = worst.part
JOIN {{ parts }} AS parts ON parts.part = worst.part
JOIN {{ baskets }} AS baskets ON baskets.basket = worst.basket
{% endmacro %}

{# The commonest of the items that are in a `share` of a partition's baskets: each one's label, and how many there are. #}
{% macro common_items(items, part, share, most) %}
SELECT item_label, count(*) OVER () AS items
FROM {{ items }} AS items
WHERE part = {{ part }} AND n >= {{ share }} * n_total
ORDER BY n DESC, item ASC
LIMIT {{ most }}
{% endmacro %}
