{# One row per saved pattern. This is the only step that reads the user's table. #}
SELECT DISTINCT
{% for new_name, column in columns.items() %}
    {{ column | name }} AS {{ new_name }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
{{ query }}
) AS saved
