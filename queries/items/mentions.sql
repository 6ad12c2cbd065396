{# One row per source row and item in it. #}
SELECT *
FROM (SELECT placed.*, {{ sql.unnest(item) if is_list else item }} AS value FROM {{ rows }} AS placed) AS mentions
WHERE value IS NOT NULL
