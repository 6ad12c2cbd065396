{# One row per frequent set, numbered in the order of its list of items. #}
SELECT
    CAST(row_number() OVER (ORDER BY items ASC) AS INTEGER) AS side,
    sets.*,
    thresholds.n_total
FROM (SELECT part, {{ coding.members('items') }} AS items, size, n FROM {{ sets }} AS sets) AS sets
JOIN {{ thresholds }} AS thresholds ON thresholds.part = sets.part
{% if max_size is not none %}
WHERE size <= {{ max_size }}
{% endif %}
