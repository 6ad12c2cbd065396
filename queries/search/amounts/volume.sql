{# About how many pairs the first pass meets. #}
SELECT coalesce(sum(size * size / 2), 0)
FROM (SELECT {{ sql.double('count(*)') }} AS size FROM {{ heads }} GROUP BY basket, class) AS baskets
