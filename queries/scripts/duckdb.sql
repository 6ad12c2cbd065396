{# The statements of a compiled script, as DuckDB writes them. #}

{# Stores a query's rows. A `numbered` table has a rowid, and the order of a `result` is kept for `read`. #}
{% macro create(name, query, numbered=false, result=false) -%}
CREATE TEMP TABLE {{ name }} AS
{{ query }}
{%- endmacro %}
{% macro read(name) %}SELECT * FROM {{ name }}{% endmacro %}
{% macro drop(name) %}DROP TABLE IF EXISTS temp.main.{{ name }}{% endmacro %}

{# An expression that fails with a message, and one that says whether a value is a list or an enum. #}
{% macro fail(message) %}CAST(error({{ message }}) AS INTEGER){% endmacro %}
{% macro is_list_or_enum(value) %}regexp_matches(typeof({{ value }}), '^ENUM|\]$'){% endmacro %}
