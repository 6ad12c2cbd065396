{# The buckets of the pairs that a recount needs. #}
SELECT
{% if dialect == 'postgres' %}
    array_agg(earlier.id) AS parents,
{% endif %}
    CAST((earlier.id * {{ stride }} + later.id) % {{ buckets }} AS INTEGER) AS bucket
FROM {{ wanted }} AS wanted
JOIN {{ roots }} AS earlier ON earlier.item = wanted.item
JOIN {{ roots }} AS later ON later.item = wanted.other
GROUP BY bucket
