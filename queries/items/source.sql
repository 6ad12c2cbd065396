{# The user's own expressions, and the only step that reads their tables. #}
SELECT
{% if not statement.group_by %}
    {{ sql.row_id }} AS k0,
{% endif %}
{% for name, expression in selected.items() %}
    {{ expression }} AS {{ name }}{{ ',' if not loop.last }}
{% endfor %}
FROM {{ statement.source }}
{% if statement.where %}
WHERE {{ statement.where }}
{% endif %}
