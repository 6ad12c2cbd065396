{# Terms whose sum is the number of rules of each size: all pairs of sides, less those whose consequent is one item
   that the antecedent holds or rules out. #}
WITH members AS (
    SELECT part, side, size, {{ sql.unnest('items_coded') }} AS item FROM {{ antecedents }} AS antecedents
),
barred AS (
    SELECT part, side, size, item FROM members
{% if conflicts %}
    UNION
    SELECT part, side, size, conflicts.other FROM members JOIN {{ conflicts }} AS conflicts ON conflicts.item = members.item
{% endif %}
)
SELECT a.part, a.size + b.size AS size, a.sides * b.sides AS tests
FROM (SELECT part, size, count(*) AS sides FROM {{ antecedents }} AS antecedents GROUP BY part, size) AS a
JOIN (SELECT part, size, count(*) AS sides FROM {{ consequents }} AS consequents GROUP BY part, size) AS b ON b.part = a.part
UNION ALL
SELECT part, size + 1, -count(*)
FROM barred
WHERE item IN (SELECT {{ sql.element('items_coded', 1) }} FROM {{ consequents }} AS consequents WHERE size = 1)
GROUP BY part, size
