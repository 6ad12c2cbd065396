{# What the PostgreSQL engine asks of its session: settings, the catalog, and the rows of a result. #}

{# One row, with the value of each setting. #}
{% macro settings(names) %}
SELECT
{% for name in names %}
    current_setting({{ name | text }}){{ ',' if not loop.last }}
{% endfor %}
{% endmacro %}

{# No row, but the columns of a query. #}
{% macro empty(query) %}
SELECT *
FROM (
{{ query }}
) AS described
LIMIT 0
{% endmacro %}

{# One row for a type and, if it is an array, then one for its elements: sql, name, category, oid, delimiter.
   A domain gives way to the type that it is based on. #}
{% macro type(oid, modifier) %}
WITH RECURSIVE chain (oid, modifier, depth) AS (
    SELECT CAST({{ oid }} AS OID), {{ modifier }}, 0
    UNION ALL
    SELECT
        CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END,
        CASE WHEN typtype = 'd' THEN typtypmod ELSE modifier END,
        depth + 1
    FROM chain
    JOIN pg_catalog.pg_type USING (oid)
    WHERE typtype = 'd' OR typcategory = 'A'
)
SELECT format_type(oid, modifier), CAST(typname AS TEXT), CAST(typcategory AS TEXT), oid, CAST(typdelim AS TEXT)
FROM chain
JOIN pg_catalog.pg_type USING (oid)
WHERE typtype <> 'd'
ORDER BY depth ASC
{% endmacro %}

{# A query's rows, under other column names. #}
{% macro renamed(query, names) %}
SELECT *
FROM (
{{ query }}
) AS renamed ({{ names | map('name') | join(', ') }})
{% endmacro %}

{# The rows of a temp table that follow the ctid `last`, each with its own. #}
{% macro batch(table, last, rows) %}
SELECT *, ctid
FROM {{ table }}
WHERE ctid > '{{ last }}'
LIMIT {{ rows }}
{% endmacro %}

{# One row: the comment of the table that FROM would read, or NULL. #}
{% macro comment(table) %}
SELECT obj_description(to_regclass({{ table | text }}), 'pg_class')
{% endmacro %}

{# One row: the schema that CREATE TABLE would write to, as SQL. #}
{% macro schema() %}
SELECT quote_ident(current_schema())
{% endmacro %}

{# One row, which changes when this transaction writes to, or locks, anything but minesql's own tables. #}
{% macro footprint() %}
SELECT
    count(*),
    sum(
        pg_stat_get_xact_tuples_inserted(relation)
        + pg_stat_get_xact_tuples_updated(relation)
        + pg_stat_get_xact_tuples_deleted(relation)
    )
FROM pg_catalog.pg_locks AS locks
JOIN pg_catalog.pg_class AS tables ON tables.oid = locks.relation
WHERE pid = pg_backend_pid()
    AND mode <> 'AccessShareLock'
    AND relkind NOT IN ('i', 't', 'S')
    AND NOT (relpersistence = 't' AND starts_with(relname, 'minesql_'))
{% endmacro %}

{# One row for a temp table: its bytes, and its columns as CREATE TABLE would list them. #}
{% macro outline(table) %}
SELECT
    pg_table_size('pg_temp.{{ table }}'),
    string_agg(
        format('%I %s', attname, format_type(atttypid, atttypmod))
        || CASE WHEN attcollation = 0 THEN '' ELSE ' COLLATE ' || CAST(attcollation AS REGCOLLATION) END,
        ', ' ORDER BY attnum ASC
    )
FROM pg_catalog.pg_attribute
WHERE attrelid = to_regclass('pg_temp.{{ table }}') AND attnum > 0
{% endmacro %}
