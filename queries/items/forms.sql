{# Item forms, such as attributes, bins and hierarchies. Each comes down to a mapping from raw values to items.

   A mapping has `mentions`, one for each source row and value in it, and `items`, one for each different value and
   item that it gives. They meet on the mapping's `keys`. So a label is built once for a value, and not for each row.

       BINS(age, [35])      mentions: basket  bin      items: bin  label
                                      1       0               0    age=(-inf,35)
                                      2       1               1    age=[35,inf)
                                      3       1

   attributes.sql, bins.sql and hierarchies.sql make the mappings. This file has what they share, and the steps that
   merge all of a statement's mappings. #}
{% from 'items/values.sql' import with_lines %}
{% from 'items/encode.sql' import attribute_columns %}

{# The columns that describe an item, in the order that every mapping has them. #}
{% macro item(label, attribute, value, level=1, lower=none, upper=none) -%}
    {{ label }} AS label,
    {{ attribute }} AS item_attribute,
    {{ value }} AS item_value,
    {{ level }} AS item_level,
    {{ lower or sql.text('NULL') }} AS item_lower,
    {{ upper or sql.text('NULL') }} AS item_upper
{%- endmacro %}

{# The one of these texts that `index` counts to, from 0. #}
{% macro pick(index, texts) -%}
CASE {{ index }}{% for each in texts %} WHEN {{ loop.index0 }} THEN {{ each | text }}{% endfor %} END
{%- endmacro %}

{# Text in double quotes if `condition` holds or it begins with one, so that no two texts come out the same. #}
{% macro quoted_if(condition, text) -%}
CASE WHEN {{ condition }} OR {{ text }} LIKE '"%' THEN '"' || replace({{ text }}, '"', '""') || '"' ELSE {{ text }} END
{%- endmacro %}

{# The text of a number, without zeros that end its fraction. #}
{% macro trimmed(text) -%}
CASE WHEN {{ text }} LIKE '%.%' AND lower({{ text }}) NOT LIKE '%e%'
    THEN regexp_replace({{ text }}, '[.]?0+$', '') ELSE {{ text }} END
{%- endmacro %}

{# That a mention and a row of its mapping are about the same raw value. #}
{% macro _matches(mapping, partitioned) -%}
{% for key in mapping.keys %}
    {% set left, right = 'mapped.' ~ key, 'mentions.' ~ key %}
{{ ' AND ' if not loop.first }}{{ sql.same(left, right) if mapping.has_null_keys else left ~ ' = ' ~ right }}
{%- endfor %}
{{ ' AND mapped.part = mentions.part' if partitioned }}
{%- endmacro %}

{# One row per source row and value in it. `input` tells which expression gave the value. #}
{% macro mentions(rows, carried, inputs) %}
SELECT *
FROM (
{% for column, is_list in inputs %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ (('part', 'basket') + carried) | join(', ') }},
        {{ loop.index0 }} AS input,
        {{ sql.unnest(column) if is_list else column }} AS value
    FROM {{ rows }} AS placed
{% endfor %}
) AS stacked
WHERE value IS NOT NULL
{% endmacro %}

{# One row per item of each partition, from every form, with what conditions ask about it. Only those read the rows. #}
{% macro catalog(mappings, first_target, asked, partitioned, plain, nested, types) %}
{% set details = ['item_attribute', 'item_value', 'item_level', 'item_lower', 'item_upper'] %}
SELECT
    part,
    label,
{% for name in details %}
    min({{ name }}) AS {{ name }},
{% endfor %}
{{ attribute_columns(plain, nested, types) }}    min(form) >= {{ first_target }} AS is_target,
    min(form) <> max(form) AS is_shared,
    sum(mentions) AS mentions
FROM (
{% for mapping in mappings %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ loop.index0 }} AS form, mapped.part, label,
        {{ (details + asked) | join(', ') }}, {{ '1 AS ' if plain or nested }}mentions
    FROM {{ mapping.items }} AS mapped
    {% if plain or nested %}
    JOIN {{ mapping.mentions }} AS mentions ON {{ _matches(mapping, partitioned) }}
    {% endif %}
{% endfor %}
) AS given
GROUP BY part, label
{% endmacro %}

{# A label that two forms give. #}
{% macro shared_label(catalog) %}
SELECT label FROM {{ catalog }} WHERE is_shared ORDER BY label ASC LIMIT 1
{% endmacro %}

{# One row per mention of a coded item, from every form: basket, item and, for sequences, time. #}
{% macro lines(mappings, codes, partitioned, timed) %}
{% for mapping in mappings %}
{{ 'UNION ALL ' if not loop.first }}SELECT mentions.basket, mapped.item{{ ', mentions.time' if timed }}
FROM {{ mapping.mentions }} AS mentions
JOIN (
    SELECT given.part, given.{{ mapping.keys | join(', given.') }}, codes.item
    FROM {{ mapping.items }} AS given
    JOIN {{ codes }} AS codes ON codes.part = given.part AND codes.label = given.label
) AS mapped ON {{ _matches(mapping, partitioned) }}
{% endfor %}
{% endmacro %}

{# Pairs of labels, as pairs of item numbers: item, other. #}
{% macro pairs(pairs, codes, both_ways) %}
WITH coded AS (
    SELECT items.item, others.item AS other
    FROM (
{% for some in pairs %}
        {{ 'UNION ALL ' if not loop.first }}SELECT part, label, other FROM {{ some }} AS related
{% endfor %}
    ) AS pairs
    JOIN {{ codes }} AS items ON items.part = pairs.part AND items.label = pairs.label
    JOIN {{ codes }} AS others ON others.part = pairs.part AND others.label = pairs.other
)
{% if both_ways %}
SELECT item, other FROM coded
UNION
SELECT other AS item, item AS other FROM coded
{% else %}
SELECT DISTINCT item, other FROM coded
{% endif %}
{% endmacro %}

{# One row per fitted value, after the keys of its partition, all as text. #}
{% macro fitted(values, parts, keys) %}
SELECT {% for key in keys %}{{ sql.label('parts.' ~ key) }} AS {{ key }}, {% endfor %}{{ sql.label('fitted.value') }} AS written
FROM {{ values }} AS fitted
JOIN {{ parts }} AS parts ON parts.part = fitted.part
ORDER BY fitted.part ASC, fitted.value ASC
{% endmacro %}

{# One row per source row and item that it gives, with the row's `column`. #}
{% macro valued_lines(mappings, codes, partitioned, column, numbered) %}
{% for mapping in mappings %}
{{ 'UNION ALL ' if not loop.first }}SELECT mentions.basket, codes.item, mentions.{{ column }}{{ ', mentions.line' if numbered }}
FROM {{ with_lines(mapping.mentions) if numbered else mapping.mentions }} AS mentions
JOIN {{ mapping.items }} AS mapped ON {{ _matches(mapping, partitioned) }}
JOIN {{ codes }} AS codes ON codes.part = mapped.part AND codes.label = mapped.label
{% endfor %}
{% endmacro %}
