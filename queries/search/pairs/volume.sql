{# How many roots the baskets hold, how many pairs, the longest basket, and the lowest threshold. #}
SELECT
    coalesce(sum(size), 0),
    coalesce(sum(0.5e0 * size * (size - 1)), 0),
    coalesce(max(size), 0),
    (SELECT min(min_n) FROM {{ thresholds }})
FROM (SELECT {{ sql.length('roots') }} AS size FROM {{ baskets }}) AS baskets
