{# How many rules were tested: every legal pair of frequent sides, whether or not they met (Webb, 2007).

       From ab*9 c*6 d*6 at n >= 5, the search finds a => b and b => a. But any two of the four items might have met
       five times, so there were 12 tests of size 2.

   Between these steps, the conditions of HAVING that choose the family are applied to sides, sizes or whole rules.
   Multiplying the numbers of sides is exact for consequents of one item. Otherwise, or under a condition on the whole
   rule, it is an upper bound, and the pairs are listed if they aren't too many. #}

{# One row per side, as a pattern that a condition on either side can read. #}
{% macro candidates(sides, max_size=none) %}
SELECT part, side, size, items AS items_coded, items AS antecedent_coded, items AS consequent_coded
FROM {{ sides }}{{ ' WHERE size <= %d' % max_size if max_size }}
{% endmacro %}

{# part, size, tests: terms whose sum is the number of rules of each size. They are all pairs of sides, less those
   whose consequent is one item that the antecedent holds or rules out. #}
{% macro by_size(antecedents, consequents, conflicts) %}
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
{% endmacro %}

{# One row per partition, with the most rules that it can have tested. #}
{% macro bounds(by_size, max_size) %}
SELECT part, CAST(sum(tests) AS BIGINT) AS tests FROM {{ by_size }} AS by_size
{% if max_size is not none %}
WHERE size <= {{ max_size }}
{% endif %}
GROUP BY part
{% endmacro %}

{# One row per antecedent and consequent, in the partitions that have at most `most` rules. Their n isn't counted. #}
{% macro pairs(antecedents, consequents, bounds, most, max_size) %}
SELECT a.side, b.side AS other, 0 AS n
FROM {{ antecedents }} AS a
JOIN {{ consequents }} AS b ON b.part = a.part
WHERE a.part IN (SELECT part FROM {{ bounds }} WHERE tests <= {{ most }})
{% if max_size is not none %}
    AND a.size + b.size <= {{ max_size }}
{% endif %}
{% endmacro %}

{# One row per partition, with the number of its rules or, if they weren't listed, its bound. #}
{% macro counted(rules, bounds) %}
SELECT bounds.part, coalesce(listed.tests, bounds.tests) AS tests
FROM {{ bounds }} AS bounds
LEFT JOIN (SELECT part, count(*) AS tests FROM {{ rules }} AS rules GROUP BY part) AS listed ON listed.part = bounds.part
{% endmacro %}
