{# How many pairs of siblings there are. #}
SELECT coalesce(sum(0.5e0 * siblings * (siblings - 1)), 0)
FROM (SELECT count(*) AS siblings FROM {{ nodes }} WHERE NOT is_perfect GROUP BY parent) AS classes
