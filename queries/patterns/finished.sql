{# A sorted result, with the columns that its sort didn't carry. Only DuckDB runs this: there, a table of one row
   beside a scan leaves its order alone. #}
SELECT
{% for name, value in outputs.items() %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
FROM {{ result }} AS patterns
CROSS JOIN {{ pieces.relation() if pieces else sql.labels(items) }} AS labels
