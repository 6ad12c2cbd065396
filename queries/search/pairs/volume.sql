{# How many roots the baskets hold, how many pairs, and the longest basket. #}
SELECT
    coalesce(sum(size), 0),
    coalesce(sum(0.5e0 * size * (size - 1)), 0),
    coalesce(max(size), 0)
FROM (SELECT {{ sql.length('roots') }} AS size FROM {{ baskets }}) AS baskets
