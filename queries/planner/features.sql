{# One row per item, with the numbers that pruning reasons about. Values of other types become their ranks. #}
SELECT
{% for name, feature in features.items() %}
    {% set value = write(feature.expression) %}
    {% if feature.is_ranked %}
    CASE WHEN ({{ value }}) IS NOT NULL THEN dense_rank() OVER (ORDER BY {{ value }} ASC) END AS {{ name }},
    {% else %}
    {{ sql.double(value) if as_doubles else value }} AS {{ name }},
    {% endif %}
{% endfor %}
    item,
    part,
    n
FROM {{ items }}
