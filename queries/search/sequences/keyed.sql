{# The patterns, each with a key. #}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, part, steps, size, length, n
FROM {{ patterns }} AS patterns
