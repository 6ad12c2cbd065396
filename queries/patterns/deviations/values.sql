{# One row per partition and distinct target, with its number of baskets. #}
SELECT value, min(part) AS part, min(target) AS target, count(*) AS n FROM {{ placed }} GROUP BY value
