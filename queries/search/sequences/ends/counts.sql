{# One row per candidate that occurs, with its number of sequences. #}
SELECT pattern, count(*) AS n
FROM {{ holders }} AS holders
GROUP BY pattern
