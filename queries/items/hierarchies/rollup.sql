{# One row per path and item on it. #}
{% from 'items/forms/shared.sql' import item %}
{% for key in keys %}
{{ 'UNION ALL ' if not loop.first }}SELECT
    part,
    {{ keys | join(', ') }},
    mentions,
    {{ item(key ~ '_label', names[loop.index0] | text, sql.label(key), loop.index) }}
FROM {{ paths }}
WHERE {{ key }} IS NOT NULL
{% endfor %}
