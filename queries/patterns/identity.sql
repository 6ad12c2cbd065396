{# pattern_id: the MD5 of a text that spells out a pattern's kind and items. Users store it, so it never changes.

   Each item is a word: its length, a colon and its label. In a sequence, each list is followed by the positions
   where its elements start.

       {bread, milk} => {jam}      RULES|5:bread4:milk|3:jam
       <{a, b} {c}>                SEQUENCES|1:a1:b1:c@1,3 #}

{# One row per item, with its word as item_label: the same in any time zone and at any decimal scale. #}
{% macro words(items, type) %}
{% set family = type.family.name %}
SELECT item, {{ sql.text('length(word)') }} || ':' || word AS item_label
FROM (
    SELECT
        item,
{% if family in ('DECIMAL', 'FLOAT') %}
    {% set digits = sql.float_text('item_label') if family == 'FLOAT' else sql.text('item_label') %}
        CASE
            WHEN {{ digits }} LIKE '%.%' AND {{ digits }} NOT LIKE '%e%'
                THEN trim(TRAILING '.' FROM trim(TRAILING '0' FROM {{ digits }}))
            ELSE {{ digits }}
        END AS word
{% elif family in ('DATE', 'TIMESTAMP', 'TIMESTAMP_TZ') %}
        CASE
            WHEN {{ sql.is_finite_time('item_label') }} THEN {{ sql.text(sql.since_epoch('item_label', type)) }}
            ELSE {{ sql.text('item_label') }}
        END AS word
{% else %}
        {{ sql.text('item_label') }} AS word
{% endif %}
    FROM {{ items }}
) AS spelt
{% endmacro %}

{# One row per pattern: pattern, pattern_id. `codings` has the coding of each list that defines it. #}
{% macro ids(patterns, kind, codings, words) %}
SELECT
    pattern,
    md5(
        '{{ kind }}'
{% for name, coding in codings.items() %}
        || '|' || {{ sql.joined(sql.decode(coding.members(name ~ '_coded'), words), '') }}
    {% if kind.is_sequential %}
        || '@' || {{ sql.joined(coding.starts(name ~ '_coded'), ',') }}
    {% endif %}
{% endfor %}
    ) AS pattern_id
FROM {{ patterns }} AS patterns
CROSS JOIN {{ sql.labels(words) }} AS labels
{% endmacro %}
