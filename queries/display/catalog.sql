{# What the user's database holds, for the prompt to complete. #}

{# One row per column of the user's tables and views: table_name, column_name. #}
{% macro user_columns() %}
SELECT table_name, column_name
FROM information_schema.columns
WHERE table_schema NOT IN ('information_schema', 'pg_catalog')
ORDER BY table_name ASC, ordinal_position ASC
{% endmacro %}
