{# A cut point that is NULL, or not above the one before it. #}
SELECT place
FROM (SELECT place, value, lag(value) OVER (ORDER BY place ASC) AS earlier FROM {{ given }} AS given) AS cuts
WHERE value IS NULL OR value <= earlier
LIMIT 1
