{# Where PostgreSQL departs from queries/tables.sql. #}

{# Text is stored so that it compares by code point, as it does on the other engines. #}
{% macro copied(query, columns) %}
SELECT
{% for name, type in columns() %}
    {{ name | name }}{{ ' COLLATE "C" AS %s' % (name | name) if (type.element or type).family.name == 'TEXT' }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
{{ query }}
) AS copied
{% endmacro %}
