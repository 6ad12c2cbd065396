{# An item with an amount that can't be a share of its total. #}
SELECT value, {{ amount }}
FROM {{ mentions }} AS mentions
WHERE {{ amount }} < 0 OR NOT {{ sql.is_finite(sql.double(amount)) }}
ORDER BY value ASC, {{ amount }} ASC
LIMIT 1
