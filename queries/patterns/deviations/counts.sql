{# One row per node and distinct target, with its number of baskets. #}
SELECT node, value, CAST(sum({{ sql.popcount('bits') }}) AS BIGINT) AS n FROM {{ bits }} GROUP BY node, value
