{# One row per partition and distinct target, with its number of baskets. A band is a run of targets. #}
SELECT value, {{ sql.quotient('value', band_width) }} AS band, min(part) AS part, min(target) AS target, count(*) AS n
FROM {{ placed }}
GROUP BY value
