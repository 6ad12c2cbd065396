{# From source rows to the integers that the searches read.

   A mention is an item on a source row. The catalog has every item, and those that may be frequent get a code: their
   number, in the order of the labels. An occurrence is an item in a basket, however often it is mentioned there.

       mentions     catalog, n >= 2      codes      occurrences
       1  tea       tea  3 mentions      1  jam     1  1
       1  tea       jam  2               2  tea     1  2
       1  jam       oil  1                          2  1
       2  jam, tea and oil                          2  2

   This file's mentions, catalog and lines are for items that are one expression's own values. forms.sql has
   those steps for all other items. #}

{# One row per source row and item in it: the row's columns, and the item as `value`. #}
{% macro mentions(rows, item, is_list) %}
SELECT *
FROM (SELECT placed.*, {{ sql.unnest(item) if is_list else item }} AS value FROM {{ rows }} AS placed) AS mentions
WHERE value IS NOT NULL
{% endmacro %}

{# An item with an amount that can't be a share of its total. #}
{% macro unusable_amount(mentions, amount) %}
SELECT value, {{ amount }}
FROM {{ mentions }} AS mentions
WHERE {{ amount }} < 0 OR NOT {{ sql.is_finite(sql.double(amount)) }}
ORDER BY value ASC, {{ amount }} ASC
LIMIT 1
{% endmacro %}

{# For a catalog's select list, what conditions ask about an item: `plain` columns, each with its greatest value too,
   to compare, and `nested` aggregates. #}
{% macro attribute_columns(plain, nested, types) %}
{% for name, column in plain.items() %}
    {{ sql.extreme('min', column, types[column]) }} AS {{ name }},
    {{ sql.extreme('max', column, types[column]) }} AS {{ name }}_greatest,
{% endfor %}
{% for name, aggregate in nested.items() %}
    {{ aggregate }} AS {{ name }},
{% endfor %}
{% endmacro %}

{# One row per item of each partition, with what conditions ask about it. #}
{% macro catalog(mentions, is_enum, partitioned, plain, nested, types) %}
SELECT
    {{ 'part' if partitioned else '0 AS part' }},
    value,
    {{ sql.text('value') if is_enum else 'value' }} AS label,
{{ attribute_columns(plain, nested, types) }}    count(*) AS mentions
FROM {{ mentions }} AS mentions
GROUP BY {{ 'part, ' if partitioned }}value
{% endmacro %}

{# An item whose rows disagree about a column. #}
{% macro ambiguous(catalog, name) %}
SELECT label, {{ name }}, {{ name }}_greatest
FROM {{ catalog }}
WHERE {{ name }} <> {{ name }}_greatest
ORDER BY label ASC
LIMIT 1
{% endmacro %}

{# The items on enough rows to be frequent, and any that are `wanted`, numbered in the order of their labels. Where a
   collation equates two spellings, the wanted one is kept. #}
{% macro codes(catalog, thresholds, wanted, label_type) %}
SELECT
    CAST(row_number() OVER (ORDER BY catalog.part ASC, {{ sql.by_code_point('label', label_type) }} ASC) AS INTEGER)
        AS item,
    thresholds.n_total,
    catalog.*
{% if wanted %}
FROM (
    SELECT *
    FROM (SELECT DISTINCT part, label, TRUE AS is_wanted FROM {{ wanted }} AS asked) AS wanted
    FULL JOIN {{ catalog }} AS seen USING (part, label)
) AS catalog
{% else %}
FROM {{ catalog }} AS catalog
{% endif %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = catalog.part
WHERE catalog.mentions >= thresholds.min_n{{ ' OR catalog.is_wanted' if wanted }}
{% endmacro %}

{% macro _coded(mentions, codes, partitioned) -%}
FROM {{ mentions }} AS mentions
JOIN {{ codes }} AS codes ON codes.value = mentions.value{{ ' AND codes.part = mentions.part' if partitioned }}
{%- endmacro %}

{# One row per mention of a coded item: basket, item and, for sequences, time. #}
{% macro lines(mentions, codes, partitioned, timed) %}
SELECT mentions.basket, codes.item{{ ', mentions.time' if timed }}
{{ _coded(mentions, codes, partitioned) }}
{% endmacro %}

{# The codes of the `items`. #}
{% macro some_codes(codes, items) %}
SELECT * FROM {{ codes }} WHERE item IN (SELECT item FROM {{ items }} AS chosen)
{% endmacro %}

{# The lines of the baskets that have a line in each of the `required` relations. #}
{% macro with_required(lines, required) %}
SELECT *
FROM {{ lines }} AS lines
{% for some in required %}
{{ 'WHERE' if loop.first else '    AND' }} basket IN (SELECT basket FROM {{ some }} AS required)
{% endfor %}
{% endmacro %}

{# One row per occurrence. #}
{% macro occurrences(lines) %}
SELECT DISTINCT * FROM {{ lines }} AS lines
{% endmacro %}

{# The same without times, for up to 63 items: a basket's repeats are merged in a mask with a bit for each. #}
{% macro occurrences_by_mask(lines, codes) %}
SELECT baskets.basket, codes.item
FROM (SELECT basket, bit_or({{ sql.bit('item - 1') }}) AS mask FROM {{ lines }} AS lines GROUP BY basket) AS baskets
JOIN {{ codes }} AS codes ON (baskets.mask & {{ sql.bit('codes.item - 1') }}) <> 0
{% endmacro %}

{# One row per basket, with a list of its distinct `items`. #}
{% macro gathered(lines) %}
SELECT basket, {{ sql.distinct('mentioned') }} AS items
FROM (SELECT basket, {{ sql.collect('item') }} AS mentioned FROM {{ lines }} AS lines GROUP BY basket) AS baskets
{% endmacro %}

{# One row per occurrence, from those `lists`. #}
{% macro scattered(lists) %}
SELECT basket, {{ sql.unnest('items') }} AS item FROM {{ lists }}
{% endmacro %}

{# One row per basket and item in it, with the sum of its amounts. #}
{% macro amounts(mentions, codes, partitioned, amount) %}
SELECT mentions.basket, codes.item, {{ sql.double('coalesce(sum(mentions.%s), 0)' % amount) }} AS amount
{{ _coded(mentions, codes, partitioned) }}
GROUP BY mentions.basket, codes.item
{% endmacro %}

{# One row per coded item, with its exact count and all that an aggregate may name. `attribute` names plain items.
   Without `occurrences`, its mentions stand in for its count, which is no greater. #}
{% macro items(codes, occurrences, attributes, attribute, timed) %}
{% set key = sql.dense('item', codes.rows and codes.rows + 1) %}
SELECT
    codes.item,
    codes.part,
    coalesce(counts.n, 0) AS n,
    codes.label AS item_label,
    coalesce(counts.n, 0) AS item_n,
    {{ sql.double('coalesce(counts.n, 0)') }} / nullif(codes.n_total, 0) AS item_support,
{% for name in attributes %}
    codes.{{ name }},
{% endfor %}
{% if attribute is none %}
    codes.item_attribute,
    codes.item_value,
    codes.item_lower,
    codes.item_upper,
    codes.is_target,
    coalesce(codes.item_level, 1) AS item_level
{% else %}
    {{ attribute | text }} AS item_attribute,
    1 AS item_level
{% endif %}
FROM {{ codes }} AS codes
LEFT JOIN (
{% if occurrences %}
    SELECT {{ key }} AS item, count({{ 'DISTINCT basket' if timed else '*' }}) AS n
    FROM {{ occurrences }} AS occurrences
    GROUP BY 1
{% else %}
    SELECT item, mentions AS n FROM {{ codes }}
{% endif %}
) AS counts ON counts.item = codes.item
{% endmacro %}

{# Over the partitions: the most target items in one, and the least sum of their supports. #}
{% macro target_spread(items) %}
SELECT max(targets) AS targets, min(coverage) AS coverage
FROM (
    SELECT count(*) AS targets, sum(item_support) AS coverage FROM {{ items }} WHERE is_target GROUP BY part
) AS spread
{% endmacro %}
