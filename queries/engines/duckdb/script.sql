{# Where DuckDB departs from queries/script.sql. #}

{% macro drop(name) %}DROP TABLE IF EXISTS temp.main.{{ name }}{% endmacro %}
