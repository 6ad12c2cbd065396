{# The picks of all the waves so far. #}
{% for wave in picks %}
{{ 'UNION ALL' if not loop.first }}
SELECT basket, rank, item, offer FROM {{ wave }}
{% endfor %}
