{# One row per item of each partition, with what conditions ask about it. #}
SELECT
    {{ 'part' if partitioned else '0 AS part' }},
    value,
    {{ sql.text('value') if is_enum else 'value' }} AS label,
{% for name, column in plain.items() %}
    {{ sql.extreme('min', column, types[column]) }} AS {{ name }},
    {{ sql.extreme('max', column, types[column]) }} AS {{ name }}_greatest,
{% endfor %}
{% for name, aggregate in nested.items() %}
    {{ aggregate }} AS {{ name }},
{% endfor %}
    count(*) AS mentions
FROM {{ mentions }} AS mentions
GROUP BY {{ 'part, ' if partitioned }}value
