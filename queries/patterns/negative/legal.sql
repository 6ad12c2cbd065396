{# The pairs whose sides have no item in common, nor two that may not be in one pattern. #}
WITH members AS (SELECT side, {{ sql.unnest('items') }} AS item FROM {{ sides }}),
barred AS (
    SELECT side, item FROM members
{% if conflicts %}
    UNION ALL
    SELECT side, conflicts.other FROM members JOIN {{ conflicts }} AS conflicts ON conflicts.item = members.item
{% endif %}
),
clashes AS (
    SELECT pairs.side, pairs.other
    FROM {{ pairs }} AS pairs
    JOIN members ON members.side = pairs.other
    JOIN barred ON barred.side = pairs.side AND barred.item = members.item
)
SELECT side, other, n
FROM {{ pairs }} AS pairs
WHERE NOT EXISTS (SELECT 1 FROM clashes WHERE clashes.side = pairs.side AND clashes.other = pairs.other)
