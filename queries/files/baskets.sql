-- A row is an item of a basket. Baskets are the lines that aren't blank, numbered from 1.
{% set line = "replace(line, chr(9), ' ')" if delim == " " else "line" %}
WITH numbered AS (
    SELECT row_number() OVER () AS basket, {{ line }} AS line
    FROM {{ lines }}
    WHERE trim(line, {{ (delim ~ quote ~ " \t") | text }}) <> ''
),

fields AS (
    SELECT
        basket,
        trim(unnest(
            {% if quote %}
            CASE
                WHEN contains(line, {{ quote | text }}) THEN regexp_extract_all(line, {{ field | text }})
                ELSE string_split(line, {{ delim | text }})
            END
            {% else %}
            string_split(line, {{ delim | text }})
            {% endif %}
        )) AS field
    FROM numbered
),

items AS (
    SELECT
        basket,
        {% if quote %}
        CASE
            WHEN NOT starts_with(field, {{ quote | text }}) THEN field
            WHEN ends_with(field, {{ quote | text }}) AND length(field) > 1
                THEN trim(replace(field[2:-2], {{ (quote * 2) | text }}, {{ quote | text }}))
            ELSE error('Malformed: basket ' || basket || ' has a quote that doesn''t enclose a field: ' || field
                || '. Mend that line, or give the option quote = '''' if quotes are part of the text.')
        END AS item
        {% else %}
        field AS item
        {% endif %}
    FROM fields
)

SELECT basket, item
FROM items
WHERE item <> ''
