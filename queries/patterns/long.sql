{# The long view: a row for each pattern and item in it.

       [age=[35,65), area=city] => [churned=yes]      side        position  item          attribute  value
                                                      antecedent  1         age=[35,65)   age        [35,65)
                                                      antecedent  2         area=city     area       city
                                                      consequent  1         churned=yes   churned    yes

   The column `members` is made while the patterns still hold item numbers, by `members` and `gathered`. long() has
   only a result's labels, so it first numbers them again, with items/label_lists.sql. #}

{# The patterns of a result, each once, though it may stand in many partitions. #}
{% macro distinct_patterns(rows, lists) %}
SELECT DISTINCT {% for list, column in lists.items() %}{{ ', ' if not loop.first }}{{ column | name }} AS {{ list }}{% endfor %}

FROM {{ rows }}
{% endmacro %}

{# One row per item of a result, numbered in the order of the labels, with what `details` knows of it. Without
   those, the items are the plain values of `attribute`. #}
{% macro items(members, details, attribute, type) %}
SELECT
    CAST(row_number() OVER (ORDER BY {{ sql.by_code_point('item_label', type) }} ASC) AS INTEGER) AS item,
    0 AS part,
    described.*
FROM (
{% if details %}
    SELECT item_label{% for name in ['attribute', 'value', 'level', 'lower', 'upper'] %}, min(item_{{ name }}) AS item_{{ name }}{% endfor %}

    FROM {{ details }}
    GROUP BY item_label
{% else %}
    SELECT DISTINCT label AS item_label, {{ attribute | text }} AS item_attribute, 1 AS item_level
    FROM {{ members }}
{% endif %}
) AS described
{% endmacro %}

{# One row per pattern, in the one partition that the items were numbered for: saved, part. #}
{% macro placements(rows) %}
SELECT rowid AS saved, 0 AS part FROM {{ rows }}
{% endmacro %}

{# The coded patterns, under the names that their lists have while they are mined. #}
{% macro keyed(coded, lists) %}
SELECT saved AS pattern{% for list in lists %}, {{ list }} AS {{ list }}_coded{% endfor %}

FROM {{ coded }} AS coded
{% endmacro %}

{# One row per pattern and item in it. A position counts the items of a side or, in a sequence, its elements. #}
{% macro members(patterns, codings, is_sequential, items, is_plain) %}
SELECT
    members.pattern,
    members.side,
    CAST(members.side_position AS INTEGER) AS {{ 'position' | name }},
    items.item_label AS item,
    items.item_attribute AS attribute,
    {{ sql.text('items.item_label') if is_plain else 'items.item_value' }} AS value,
    items.item_level AS level,
    {{ sql.text('NULL') if is_plain else 'items.item_lower' }} AS lower_bound,
    {{ sql.text('NULL') if is_plain else 'items.item_upper' }} AS upper_bound,
    members.sort_key
FROM (
{% for name, coding in codings.items() %}
    {{ 'UNION ALL ' if not loop.first }}SELECT
        pattern,
        {{ name | text if name in ('antecedent', 'consequent') else sql.text('NULL') }} AS side,
        {{ sql.length(sql.filter(coding.starts(name ~ '_coded'), 'member <= place')) if is_sequential else 'place' }} AS side_position,
        member,
        {{ loop.index0 * 1000000 }} + place AS sort_key
    FROM {{ sql.members(patterns, 'pattern, %s_coded' % name, coding.members(name ~ '_coded')) }} AS listed
{% endfor %}
) AS members
JOIN {{ items }} AS items ON items.item = members.member
{% endmacro %}

{# One row per pattern, with its items as a list of structs. `fields` has each one's name, and that name in SQL. #}
{% macro gathered(members, fields) %}
SELECT pattern, {{ sql.collect_in_order(sql.struct(fields), 'sort_key') }} AS members
FROM {{ members }} AS members
GROUP BY pattern
{% endmacro %}

{# The long view, in an order that doesn't depend on the run. #}
{% macro view(members, ids, fields) %}
SELECT ids.pattern_id{% for field in fields %}, members.{{ field | name }}{% endfor %}

FROM {{ members }} AS members
JOIN {{ ids }} AS ids ON ids.pattern = members.pattern
ORDER BY ids.pattern_id ASC, members.sort_key ASC
{% endmacro %}
