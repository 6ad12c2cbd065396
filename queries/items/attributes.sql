{# Items from the columns of a wide table. Each step's rows are the `items` of a mapping: see forms.sql.

       area    app  country          area                 area=city, area=rural
       city    yes  NO               FLAGS(app)           app
       rural   no   NO               LUMP(country, 0.5)   country=NO, country=other
       city    yes  IS

   Columns of one type are read as one long column, in which `input` tells them apart. #}
{% from 'items/forms.sql' import item, pick, quoted_if, trimmed %}

{# One row per attribute and value, which is an item. #}
{% macro attributes(mentions, names, prefixes) %}
SELECT
    part,
    input,
    value,
    count(*) AS mentions,
    {{ item('%s || %s' % (pick('input', prefixes), sql.label('value')), pick('input', names), sql.label('value')) }}
FROM {{ mentions }} AS mentions
GROUP BY part, input, value
{% endmacro %}

{# For each attribute: its different values, its rows, and how many values don't look like numbers. #}
{% macro variety(items) %}
SELECT
    item_attribute,
    count(DISTINCT item_value) AS different,
    sum(mentions) AS mentions,
    count(CASE WHEN NOT {{ sql.matches('item_value', '^-?[0-9]+([.][0-9]+)?$' | text) }} THEN 1 END) AS non_numbers
FROM {{ items }}
GROUP BY input, item_attribute
ORDER BY input ASC
{% endmacro %}

{# One row per flag column and value. `is_set` is NULL for a value that is neither true nor false. #}
{% macro flag_readings(mentions) %}
SELECT
    part,
    input,
    value,
    mentions,
    CASE
        WHEN {{ trimmed('word') }} IN ('true', 't', 'yes', 'y', '1') THEN TRUE
        WHEN {{ trimmed('word') }} IN ('false', 'f', 'no', 'n', '0', '?', '') THEN FALSE
    END AS is_set
FROM (
    SELECT part, input, value, count(*) AS mentions, lower(trim({{ sql.text('value') }})) AS word
    FROM {{ mentions }} AS mentions
    GROUP BY part, input, value
) AS words
{% endmacro %}

{# A flag column, and a value in it that is neither true nor false. #}
{% macro unreadable_flag(readings) %}
SELECT input, {{ sql.text('value') }} AS written
FROM {{ readings }}
WHERE is_set IS NULL
ORDER BY input ASC, written ASC
LIMIT 1
{% endmacro %}

{# One row per flag column and way of writing true in it. #}
{% macro flags(readings, names) %}
SELECT
    part,
    input,
    value,
    mentions,
    {{ item(pick('input', names), pick('input', names), "'true'") }}
FROM {{ readings }}
WHERE is_set
{% endmacro %}

{# One row per value, with the number of baskets that hold it. #}
{% macro lump_values(mentions) %}
SELECT part, value, {{ sql.label('value') }} AS written, count(*) AS mentions, count(DISTINCT basket) AS n
FROM {{ mentions }} AS mentions
GROUP BY part, value
{% endmacro %}

{# The values, as text, that are in enough baskets to stay items of their own. #}
{% macro lump_kept(values, parts, share) %}
SELECT seen.part, seen.written AS value
FROM {{ values }} AS seen
JOIN {{ parts }} AS parts ON parts.part = seen.part
WHERE {{ sql.double('seen.n') }} / parts.n_total >= {{ '%.17e' % share }}
{% endmacro %}

{# One row per value and the item that it gives: its own, or `other`. A kept value that reads "other" is quoted. #}
{% macro lump(values, kept, name, prefix) %}
{% set shown = "coalesce(%s, 'other')" % quoted_if("kept.value = 'other'", 'kept.value') %}
SELECT
    seen.part,
    seen.value,
    seen.mentions,
    {{ item('%s || %s' % (prefix | text, shown), name | text, "coalesce(kept.value, 'other')") }}
FROM {{ values }} AS seen
LEFT JOIN {{ kept }} AS kept ON kept.part = seen.part AND kept.value = seen.written
{% endmacro %}
