{# One row per frequent sequence. #}
{% for level in levels %}
{{ 'UNION ALL ' if not loop.first }}SELECT part, steps, {{ loop.index }} AS size, length, n FROM {{ level }}
{% endfor %}
