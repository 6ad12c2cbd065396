{# Where PostgreSQL departs from queries/script.sql. #}

{% macro create(name, query, numbered=false, result=false) -%}
CREATE TEMP TABLE {{ name }} AS
{% if numbered %}
SELECT *, row_number() OVER () - 1 AS rowid FROM (
{{ query }}
) AS unnumbered;
{% else %}
{{ query }}
;
{% endif %}
ANALYZE {{ name }}
{%- endmacro %}
{% macro drop(name) %}DROP TABLE IF EXISTS pg_temp.{{ name }}{% endmacro %}
