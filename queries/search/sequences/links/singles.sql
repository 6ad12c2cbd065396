{# One row per item and block of sequences, with the node of its first events. Links say which have one. #}
SELECT DISTINCT
    {% for word in range(words) %}CAST(-1 AS BIGINT) AS w{{ word }}, {% endfor %}node,
    CAST(node % {{ stride }} AS INTEGER) AS pattern
FROM {{ nodes }}
WHERE {{ sql.quotient('node', stride) }} % {{ longest }} = 0
