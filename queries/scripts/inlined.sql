{# A query over steps that haven't run. It is only described. #}
{% for table, step in steps %}
{{ 'WITH' if loop.first else ',' }} {{ table }} AS (
SELECT *{{ ', CAST(0 AS BIGINT) AS rowid' if table in numbered }} FROM (
{{ step }}
) AS step
)
{% endfor %}
SELECT * FROM (
{{ query }}
) AS inlined
