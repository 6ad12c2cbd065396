{# The statements of a compiled script, as PostgreSQL writes them. duckdb.sql says what each macro means. #}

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
{% macro read(name) %}SELECT * FROM {{ name }}{% endmacro %}
{% macro drop(name) %}DROP TABLE IF EXISTS pg_temp.{{ name }}{% endmacro %}

{# Plain SQL can't raise an error, but a failed cast shows its text. random() delays it until there is a row. #}
{% macro fail(message) %}CAST({{ message }} || left(CAST(random() AS TEXT), 0) AS INTEGER){% endmacro %}
{% macro is_list_or_enum(value) -%}
(SELECT typcategory IN ('A', 'E') FROM pg_catalog.pg_type WHERE oid = pg_typeof({{ value }}))
{%- endmacro %}
