{# The comment of the table or view that DuckDB would read under a name of one to three parts. #}
SELECT comment
FROM (
    SELECT database_name, schema_name, table_name, temporary, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, temporary, comment FROM duckdb_views()
) AS stored
WHERE lower(table_name) = lower({{ parts[-1] | text }})
{% if parts | length == 1 %}
    AND in_search_path(database_name, schema_name)
{% elif parts | length == 2 %}
    AND (
        (lower(schema_name) = lower({{ parts[0] | text }}) AND in_search_path(database_name, 'main'))
        OR (lower(schema_name) = lower({{ parts[0] | text }}) AND in_search_path(database_name, schema_name))
        OR (lower(database_name) = lower({{ parts[0] | text }}) AND schema_name = 'main')
    )
{% else %}
    AND lower(database_name) = lower({{ parts[0] | text }})
    AND lower(schema_name) = lower({{ parts[1] | text }})
{% endif %}
ORDER BY
    temporary DESC,
    database_name = current_database() DESC,
    list_position(current_schemas(true), schema_name) ASC NULLS LAST
LIMIT 1
