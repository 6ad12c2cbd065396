{# What the DuckDB engine asks of its session: the catalog, and the rows of a result. #}

{# At most one row: the comment of the table or view that DuckDB would read under a name of one to three parts. #}
{% macro comment(parts) %}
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
{% endmacro %}

{# One row per stored table of that name, if one has `least` rows: about how many it has, whether no other connection
   could write to it, and whether it is in memory. A generated column may differ at each read. #}
{% macro large_table(parts, least) %}
SELECT
    estimated_size,
    coalesce((temporary OR readonly) AND type = 'duckdb' AND sql NOT ILIKE '%GENERATED%', FALSE),
    coalesce(path IS NULL AND type = 'duckdb' AND sql NOT ILIKE '%GENERATED%', FALSE)
FROM duckdb_tables()
JOIN duckdb_databases() USING (database_name)
WHERE lower(table_name) = lower({{ parts[-1] | text }}){{ ' AND in_search_path(database_name, schema_name)' if parts | length == 1 }}
QUALIFY max(estimated_size) OVER () >= {{ least }}
{% endmacro %}

{# One row per view that could hide a table of that name. #}
{% macro views_called(name) %}
SELECT 1 FROM duckdb_views() WHERE lower(view_name) = lower({{ name | text }})
{% endmacro %}

{# One row per view or macro of the user's: name, sql. #}
{% macro definitions() %}
SELECT view_name, sql FROM duckdb_views() WHERE NOT internal AND sql IS NOT NULL
UNION ALL
SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal AND macro_definition IS NOT NULL
{% endmacro %}

{# The least rowid of a temp table. A commit renumbers its rows, but leaves the numbers consecutive. #}
{% macro first_rowid(table, width) %}
SELECT rowid FROM {{ _numbered(table, width) }} LIMIT 1
{% endmacro %}

{# `rows` rows of it, from the rowid `first`. #}
{% macro batch(table, width, first, rows) %}
SELECT * FROM {{ _numbered(table, width) }} WHERE rowid >= {{ first }} AND rowid < {{ first + rows }}
{% endmacro %}

{# The columns are renamed, as one called rowid would hide the true one. #}
{% macro _numbered(table, width) %}{{ table }} AS stored (c{{ range(width) | join(', c') }}){% endmacro %}
