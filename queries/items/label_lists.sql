{# From patterns whose lists hold labels, as a result or a saved table has them, back to item numbers.

   A pattern's `lists` are its columns of labels, such as antecedent and consequent. `saved` is its row's number.

       saved  antecedent    consequent       members                 coded, if jam, milk and tea are 1, 2 and 3
       0      [tea, milk]   [jam]            0, side 1, tea          0   [2, 3]   [1]
                                             0, side 1, milk
                                             0, side 2, jam #}
{% from 'codings/steps.sql' import JOINS %}

{# One row per pattern and item in it: saved, side (which list), element (of a sequence) and label.
   A list without items gives a NULL label. #}
{% macro members(rows, lists, is_sequential, type) %}
{% set label = sql.text('member') if type.family.name == 'TEXT' else 'member' %}
{% set numbered = '(SELECT rowid AS saved, %s FROM %s)' % (lists | join(', '), rows) %}
{% for list in lists %}
{{ 'UNION ALL' if not loop.first }}
    {% if is_sequential %}
SELECT saved, {{ loop.index }} AS side, place AS element, {{ label }} AS label
FROM {{ sql.nested_members(numbered, 'saved', list, type) }} AS members
    {% else %}
SELECT saved, {{ loop.index }} AS side, 1 AS element, {{ label }} AS label
FROM (SELECT rowid AS saved, {{ sql.unnest(list) }} AS member FROM {{ rows }}) AS members
    {% endif %}
UNION ALL
SELECT rowid, {{ loop.index }}, 1, NULL
FROM {{ rows }}
WHERE coalesce({{ sql.nested_length(list) if is_sequential else sql.length(list) }}, 0) = 0
{% endfor %}
{% endmacro %}

{# One row per pattern and partition that `placements` (saved, part) puts it in: saved, part, and each list in item
   numbers, sorted and without repeats. #}
{% macro coded(members, placements, items, lists, is_sequential, type) %}
WITH numbered AS (
    SELECT DISTINCT placements.saved, placements.part, members.side, members.element, items.item
    FROM {{ placements }} AS placements
    JOIN {{ members }} AS members ON members.saved = placements.saved
    JOIN {{ items }} AS items ON items.part = placements.part
        AND {{ sql.by_code_point('items.item_label', type) }} = {{ sql.by_code_point('members.label', type) }}
),
sides AS (
{% if is_sequential %}
    SELECT saved, part, side, {{ sql.collect_in_order('step', 'sort_key') }} AS coded
    FROM (
        SELECT
            saved,
            part,
            side,
            CAST(element AS BIGINT) * {{ JOINS }} + item AS sort_key,
            item + CASE WHEN item > min(item) OVER (PARTITION BY saved, part, side, element) THEN {{ JOINS }} ELSE 0 END
                AS step
        FROM numbered
    ) AS steps
{% else %}
    SELECT saved, part, side, {{ sql.sort(sql.collect('item')) }} AS coded
    FROM numbered
{% endif %}
    GROUP BY saved, part, side
)
SELECT one.saved, one.part, one.coded AS {{ lists[0] }}{{ ', other.coded AS consequent' if lists[1:] }}
FROM sides AS one
{% if lists[1:] %}
JOIN sides AS other ON other.saved = one.saved AND other.part = one.part AND other.side = 2
{% endif %}
WHERE one.side = 1
{% endmacro %}
