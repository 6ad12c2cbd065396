{# The number of pairs of sides, and the most baskets in a partition. #}
SELECT coalesce(sum(sides * (sides - 1) / 2), 0), coalesce(max(n_total), 0)
FROM (SELECT {{ sql.double('count(*)') }} AS sides, max(n_total) AS n_total FROM {{ sides }} GROUP BY part) AS parts
