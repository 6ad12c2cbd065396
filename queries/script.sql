{# A compiled script: each step stored in turn, with no Python between them.

   Where minesql would fetch faults and raise an error, the script has a step that fails on any such row. #}

{# The whole script. Its last statement reads the `result` or, without one, runs the `outer` SQL around the MINE.
   `verbs` are this file's macros, as the dialect has them. #}
{% macro script(dialect_name, verbs, statement, steps, numbered, result, outer, has_types) %}
-- Compiled by minesql for {{ dialect_name }}, from:
--
{% for line in statement %}
--     {{ line }}
{% endfor %}
--
{% if has_types %}
-- The data may change, but not the types of its columns.
{% else %}
-- No database was asked for types. A column that isn't CAST is taken to be no list and no enum, and is checked.
{% endif %}

-- What an earlier run may have left.
{% for step in steps %}
{{ verbs.drop(step.table) }};
{% endfor %}
{% for step in steps %}

-- {{ step.name }}
{{ verbs.create(step.table, step.sql, step.table in numbered, step.table == result) | trim }};
{% endfor %}

{% if not result %}
{{ outer }};

{% endif %}
{% for step in steps if step.table != result %}
{{ verbs.drop(step.table) }};
{% endfor %}
{% if result %}

{{ verbs.read(result) }};
{% endif %}
{% endmacro %}

{# The statement that stores a query's rows. A `numbered` table has a rowid, and a `result` keeps its order. #}
{% macro create(name, query, numbered=false, result=false) -%}
CREATE TEMP TABLE {{ name }} AS
{{ query }}
{%- endmacro %}

{# The statement that gives a result's rows, in order. #}
{% macro read(name) %}SELECT * FROM {{ name }}{% endmacro %}

{# The statement that drops a step's table. #}
{% macro drop(name) %}DROP TABLE IF EXISTS {{ name }}{% endmacro %}

{# No rows or, if there are any `faults`, an error. #}
{% macro failure(faults, message) %}
SELECT {{ sql.fail(message | text) }} AS fault
FROM {{ faults }} AS faults
{% endmacro %}

{# The rows of a query that can't run unless the checks before it did. #}
{% macro checked(query, checks) %}
SELECT *
FROM (
{{ query }}
) AS checked
{% for check in checks %}
{{ 'WHERE' if loop.first else '    AND' }} NOT EXISTS (SELECT 1 FROM {{ check }})
{% endfor %}
{% endmacro %}

{# A row, if a column of unknown type turns out to need other SQL. #}
{% macro untyped(source, names) %}
SELECT 1 AS found
FROM (SELECT * FROM {{ source }} LIMIT 1) AS sampled
WHERE {% for name in names %}{{ ' OR ' if not loop.first }}{{ sql.is_list_or_enum(name) }}{% endfor %}
{% endmacro %}

{# The rows of a query over steps that haven't run. It is only ever described. #}
{% macro inlined(steps, numbered, query) %}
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
{% endmacro %}
