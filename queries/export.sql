{# Writes a result to a file. It runs on DuckDB, whichever engine holds the rows.

   In CSV, lists are JSON, and whatever a spreadsheet would run as a formula gets an apostrophe in front:
   =1+1 becomes '=1+1, and -5 stays. JSON has no infinite numbers, so there they are text. #}

{# A header, then a line for each row. #}
{% macro csv(table, columns, path, delimiter) %}
COPY (
    SELECT
    {% for name, type in columns %}
        {% if type.element or type.sql.startswith(('STRUCT', 'MAP')) %}
        to_json({{ name | name }})
        {% elif type.family.name in ('TEXT', 'ENUM', 'OTHER') %}
        {{ _harmless('CAST(%s AS VARCHAR)' % (name | name)) | indent(8) }}
        {% else %}
        {{ name | name }}
        {% endif %}
            AS {{ (("'" if name.lstrip().startswith(('-', '+', '=', '@')) else '') ~ name) | name }},
    {% endfor %}
    FROM {{ table }}
) TO {{ path | text }} (FORMAT csv, HEADER true, DELIMITER {{ delimiter | text }})
{% endmacro %}

{% macro _harmless(text) -%}
CASE
    WHEN regexp_matches({{ text }}, '^\s*[-+=@]') AND NOT regexp_full_match({{ text }}, '[-+][\d.]+')
        THEN '''' || {{ text }}
    ELSE {{ text }}
END
{%- endmacro %}

{# An array of objects, or else an object on each line. #}
{% macro json(table, columns, path, as_array) %}
COPY (
    SELECT
    {% for name, type in columns %}
        {% if type.family.name == 'FLOAT' %}
        CASE
            WHEN isfinite({{ name | name }}) THEN to_json({{ name | name }})
            ELSE to_json(CAST(to_json({{ name | name }}) AS VARCHAR))
        END AS {{ name | name }},
        {% else %}
        {{ name | name }},
        {% endif %}
    {% endfor %}
    FROM {{ table }}
) TO {{ path | text }} (FORMAT json, ARRAY {{ as_array }})
{% endmacro %}

{# `casts` gives a new type for some columns, by name. #}
{% macro parquet(table, columns, path, casts) %}
COPY (
    SELECT
    {% for name, _ in columns %}
        {{ 'CAST(%s AS %s)' % (name | name, casts[name]) if name in casts else name | name }} AS {{ name | name }},
    {% endfor %}
    FROM {{ table }}
) TO {{ path | text }} (FORMAT parquet)
{% endmacro %}
