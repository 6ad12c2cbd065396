{# Each item on a path, with each item above it. #}
{% for key in keys[1:] %}
    {% set depth = loop.index %}
    {% for above in keys[:depth] %}
{{ 'UNION ALL ' if depth > 1 }}SELECT part, {{ key }}_label AS label, {{ above }}_label AS other FROM {{ paths }}
    {% endfor %}
{% endfor %}
