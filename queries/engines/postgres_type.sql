{# One row for a type and, if it is an array, then one for its elements. #}
SELECT format_type(oid, {{ modifier }}), CAST(typname AS TEXT), CAST(typcategory AS TEXT)
FROM pg_catalog.pg_type
WHERE oid IN ({{ oid }}, (SELECT typelem FROM pg_catalog.pg_type WHERE oid = {{ oid }}))
ORDER BY oid <> {{ oid }} ASC
