{# One row per pair, with its count. #}
SELECT
    node AS id,
    {{ sql.quotient('node', stride) }} AS parent,
    node % {{ stride }} AS sibling,
    CAST(sum({% for index in range(words) %}{{ ' + ' if index }}{{ sql.popcount('b%d' % index) }}{% endfor %}) AS BIGINT) AS n
FROM {{ data }}
GROUP BY node
