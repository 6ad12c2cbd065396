{# Where Spark departs from queries/script.sql.
   Steps are Parquet tables, because a cached view's plan holds those of all the steps before it. #}

{% macro create(name, query, numbered=false, result=false) -%}
CREATE TABLE {{ name }} USING parquet AS
{% if numbered or result %}
SELECT *, monotonically_increasing_id() AS {{ 'minesql_place' if result else 'rowid' }} FROM (
{{ query }}
) AS unnumbered
{%- else %}
{{ query }}
{%- endif %}
{% endmacro %}
{% macro read(name) %}SELECT * EXCEPT (minesql_place) FROM {{ name }} ORDER BY minesql_place ASC{% endmacro %}
