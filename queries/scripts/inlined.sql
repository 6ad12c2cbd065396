{# A query over steps that haven't run. It is only described. #}
{% for step in steps %}
{{ 'WITH' if loop.first else ',' }} {{ step.table }} AS (
SELECT *{{ ', CAST(0 AS BIGINT) AS rowid' if step.table in numbered }} FROM (
{{ step.sql }}
) AS step
)
{% endfor %}
SELECT * FROM (
{{ query }}
) AS inlined
