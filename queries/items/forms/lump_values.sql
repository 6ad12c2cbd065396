{# One row per value, with the number of baskets that hold it. #}
SELECT part, value, {{ sql.text('value') }} AS written, count(*) AS mentions, count(DISTINCT basket) AS n
FROM {{ mentions }} AS mentions
GROUP BY part, value
