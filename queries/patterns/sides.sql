{# Pairs of frequent sets, which negative patterns and the family of a rule's q_value are both made of.

   Each frequent set is a numbered `side`, and a pair is (side, other, n). It is legal if its sides share no item, and
   no item of one rules out an item of the other, as an ancestor does.

       Of the sides 1: {a}, 2: {a, b} and 3: {b}, only 1 and 3 make a legal pair. #}

{# One row per frequent set: side, part, items, size, n, n_total. Sides are numbered in the order of their lists. #}
{% macro numbered(sets, coding, thresholds, max_size) %}
SELECT
    CAST(row_number() OVER (ORDER BY items ASC) AS INTEGER) AS side,
    sets.*,
    thresholds.n_total
FROM (SELECT part, {{ coding.members('items') }} AS items, size, n FROM {{ sets }} AS sets) AS sets
JOIN {{ thresholds }} AS thresholds ON thresholds.part = sets.part
{% if max_size is not none %}
WHERE size <= {{ max_size }}
{% endif %}
{% endmacro %}

{# One row per legal pair. #}
{% macro legal(pairs, sides, conflicts) %}
WITH members AS (SELECT side, {{ sql.unnest('items') }} AS item FROM {{ sides }}),
barred AS (
    SELECT side, item FROM members
{% if conflicts %}
    UNION ALL
    SELECT side, conflicts.other FROM members JOIN {{ conflicts }} AS conflicts ON conflicts.item = members.item
{% endif %}
),
clashes AS (
    {# Unnested after the join, so that no plan matches all the sides that share an item. #}
    SELECT held.side, held.other
    FROM (
        SELECT pairs.side, pairs.other, {{ sql.unnest('others.items') }} AS item
        FROM {{ pairs }} AS pairs
        JOIN {{ sides }} AS others ON others.side = pairs.other
    ) AS held
    WHERE EXISTS (SELECT 1 FROM barred WHERE barred.side = held.side AND barred.item = held.item)
)
SELECT side, other, n
FROM {{ pairs }} AS pairs
WHERE NOT EXISTS (SELECT 1 FROM clashes WHERE clashes.side = pairs.side AND clashes.other = pairs.other)
{% endmacro %}

{# One row per pair, as a pattern whose antecedent is its `side`. #}
{% macro patterns(pairs, sides) %}
SELECT
    a.part,
    {{ sql.sort(sql.concat('a.items', 'b.items')) }} AS items_coded,
    a.items AS antecedent_coded,
    b.items AS consequent_coded,
    a.size + b.size AS size,
    pairs.n,
    a.n AS n_antecedent,
    b.n AS n_consequent
FROM {{ pairs }} AS pairs
JOIN {{ sides }} AS a ON a.side = pairs.side
JOIN {{ sides }} AS b ON b.side = pairs.other
{% endmacro %}

{# An expression: the side of a pattern that the item `member` is on. #}
{% macro item_side(coding) %}
CASE WHEN {{ coding.has('consequent_coded', 'member') }} THEN 'consequent' ELSE 'antecedent' END
{% endmacro %}
