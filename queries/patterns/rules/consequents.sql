{# The items that may be in a consequent. #}
SELECT item, n
FROM {{ items }}
{% for test in tests %}
{{ 'WHERE' if loop.first else '    AND' }} coalesce({{ test }}, TRUE)
{% endfor %}
