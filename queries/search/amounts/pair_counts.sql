{# One row per pair, with its support in parts of `whole`. #}
SELECT
    node AS id,
    {{ sql.quotient('node', stride) }} AS parent,
    node % {{ stride }} AS sibling,
    CAST(floor(sum(share) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ data }} AS data
GROUP BY node
