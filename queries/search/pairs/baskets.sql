{# One row per basket with two roots or more. #}
SELECT
    occurrences.basket,
{% if has_lanes %}
    roots.parent AS class,
{% endif %}
    {{ sql.collect('CAST(roots.id AS INTEGER)') }} AS roots
FROM {{ occurrences }} AS occurrences
JOIN {{ roots }} AS roots ON roots.item = occurrences.item
GROUP BY occurrences.basket{{ ', roots.parent' if has_lanes }}
HAVING count(*) > 1
