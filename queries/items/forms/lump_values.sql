{# One row per value, with the number of baskets that hold it. #}
SELECT part, value, {{ sql.label('value') }} AS written, count(*) AS mentions, count(DISTINCT basket) AS n
FROM {{ mentions }} AS mentions
GROUP BY part, value
