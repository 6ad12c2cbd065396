{# One row per bin, numbered from 0 in each partition. It holds its lower bound. A NULL bound is no bound. #}
{% from 'items/forms/shared.sql' import trimmed %}
{% macro written(bound) %}
    {%- if type.family.is_number -%}
        {{ trimmed(sql.label(bound)) }}
    {%- else -%}
        regexp_replace({{ sql.text(bound) }}, ' 00:00:00$', '')
    {%- endif -%}
{% endmacro %}
{% set in_order = 'OVER (PARTITION BY part ORDER BY value ASC NULLS FIRST)' %}
SELECT *, {{ written('lowest') }} AS item_lower, {{ written('beyond') }} AS item_upper
FROM (
    SELECT part, row_number() {{ in_order }} - 1 AS bin, value AS lowest, lead(value) {{ in_order }} AS beyond
    FROM (
        SELECT part, value FROM {{ cuts }} AS cuts
        UNION ALL
        SELECT part, NULL AS value FROM {{ parts }}
    ) AS starts
) AS bins
