{# A step that can't run unless the checks before it did. #}
SELECT *
FROM (
{{ query }}
) AS checked
{% for check in checks %}
{{ 'WHERE' if loop.first else '    AND' }} NOT EXISTS (SELECT 1 FROM {{ check }})
{% endfor %}
