{# The FROM and WHERE that read the patterns that pass the conditions. #}
FROM {{ patterns }} AS patterns
{% if labelled %}
CROSS JOIN {{ sql.labels(labelled) }} AS labels
{% endif %}
{% for condition in conditions %}
{{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
