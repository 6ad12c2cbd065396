{# One row per item of each partition, with what conditions ask about it. #}
SELECT
    {{ 'part' if partitioned else '0 AS part' }},
    value,
    {{ sql.text('value') if is_enum else 'value' }} AS label,
{% include 'items/attributes.sql' %}
    count(*) AS mentions
FROM {{ mentions }} AS mentions
GROUP BY {{ 'part, ' if partitioned }}value
