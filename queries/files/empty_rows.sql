{# How many rows have no value, and whether any column is filled in only some of the others. #}
SELECT
    count(*) FILTER (is_empty),
    false{% for index in range(width) %} OR count(c{{ index }}) BETWEEN 1 AND count(*) FILTER (NOT is_empty) - 1{% endfor %}

FROM (SELECT *, coalesce({% for index in range(width) %}c{{ index }}, {% endfor %}NULL) IS NULL AS is_empty FROM {{ rows }})
