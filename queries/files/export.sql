-- Writes a result to a file. In CSV, lists are JSON, and text that a spreadsheet would run as a formula
-- gets an apostrophe in front. JSON has no infinite numbers, so there they are text.
{% set is_csv = format in ("csv", "tsv") %}
COPY (
    SELECT
        {% for column in columns %}
        {% set value = column.name | name %}
        {% set family = column.type.family.name %}
        {% if is_csv and (family == "LIST" or column.type.sql.startswith(("STRUCT", "MAP"))) %}
        to_json({{ value }})
        {% elif is_csv and family in ("TEXT", "ENUM") %}
        CASE
            WHEN regexp_matches({{ value }}, '^\s*[-+=@]') AND NOT regexp_full_match({{ value }}, '[-+][\d.]+')
                THEN '''' || {{ value }}
            ELSE CAST({{ value }} AS VARCHAR)
        END
        {% elif format in ("json", "jsonl") and family == "FLOAT" %}
        CASE
            WHEN isfinite({{ value }}) THEN to_json({{ value }})
            ELSE to_json(CAST(to_json({{ value }}) AS VARCHAR))
        END
        {% else %}
        {{ value }}
        {% endif %}
        {% set is_formula = is_csv and column.name.lstrip().startswith(("-", "+", "=", "@")) %}
            AS {{ (("'" if is_formula else "") ~ column.name) | name }},
        {% endfor %}
    FROM {{ table }}
) TO {{ path | text }} (
    {% if is_csv %}
    FORMAT csv, HEADER true, DELIMITER {{ ("," if format == "csv" else "\t") | text }}
    {% elif format == "parquet" %}
    FORMAT parquet
    {% else %}
    FORMAT json, ARRAY {{ format == "json" }}
    {% endif %}
)
