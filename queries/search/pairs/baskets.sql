{# One row per basket with two roots or more. Given the pairs `needed`, it lists only their siblings. #}
SELECT
    occurrences.basket,
{% if has_lanes %}
    roots.parent AS class,
{% endif %}
    {{ sql.collect('CAST(roots.id AS INTEGER)') }} AS roots
FROM {{ occurrences }} AS occurrences
JOIN (
    SELECT id, parent, item FROM {{ roots }}{{ ' WHERE id IN (SELECT sibling FROM %s)' % needed if needed }}
) AS roots ON roots.item = occurrences.item
GROUP BY occurrences.basket{{ ', roots.parent' if has_lanes }}
HAVING count(*) > 1
