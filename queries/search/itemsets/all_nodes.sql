{# The nodes of every size. #}
{% for size, nodes in levels %}
{{ 'UNION ALL ' if not loop.first }}SELECT part, root, items, perfect, {{ size }} AS size, n FROM {{ nodes }}
{% endfor %}
