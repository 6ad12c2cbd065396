{# The buckets of the pairs that a recount needs. #}
SELECT DISTINCT CAST((earlier.id * {{ stride }} + later.id) % {{ buckets }} AS INTEGER) AS bucket
FROM {{ wanted }} AS wanted
JOIN {{ roots }} AS earlier ON earlier.item = wanted.item
JOIN {{ roots }} AS later ON later.item = wanted.other
