{# One row per shelf and item on it, with the slots of its events. These are the ends of one-item patterns. #}
SELECT
{% for word in range(words) %}
    bit_or(CASE WHEN word = {{ word }} THEN mark ELSE 0 END) AS w{{ word }},
{% endfor %}
    item AS pattern,
    {{ sql.sparse('shelf') }} AS shelf
FROM {{ placed }} AS placed
GROUP BY {{ sql.sparse('shelf') }}, item
