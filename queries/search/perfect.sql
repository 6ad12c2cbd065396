{# Perfect items: those that are as frequent with a prefix as the prefix is alone.

   Any subset of them can be added to the whole class without changing a count, so they are set aside instead of
   searched. In abc abc a, every basket with b has a and c. So the node b stands for b, ba, bc and bac, all with
   n 2. That sizes a result before it is built. #}

{# How many nodes there are of each size and number of perfect items, which is NULL if they were too many to list. #}
{% macro shapes(nodes, coding) %}
SELECT size, CASE WHEN perfect IS NOT NULL THEN {{ coding.size('perfect') }} END, count(*)
FROM {{ nodes }} AS nodes
GROUP BY 1, 2
{% endmacro %}

{# One row per distinct set of perfect items and item in it. `room` is how many a size bound lets a node take. #}
{% macro members(coding, max_size, nodes) %}
SELECT perfect, room, {{ sql.unnest(coding.members('perfect')) }} AS item
FROM (
    SELECT perfect, {{ max_size }} - min(size) AS room
    FROM {{ nodes }} AS nodes
    WHERE {{ coding.size('perfect') }} > 0
    GROUP BY perfect
) AS distinct_sets
{% endmacro %}

{# The subsets, of one size, of each set of perfect items. #}
{% macro subsets(shorter, coding, members, size) %}
{% if shorter %}
SELECT members.perfect, {{ coding.union('shorter.added', coding.single('members.item')) }} AS added, members.item
FROM {{ shorter }} AS shorter
JOIN {{ members }} AS members ON members.perfect = shorter.perfect AND members.item > shorter.item
{% else %}
SELECT members.perfect, {{ coding.single('members.item') }} AS added, members.item
FROM {{ members }} AS members
{% endif %}
WHERE members.room >= {{ size }}
{% endmacro %}

{# One row per frequent set, as part, items, size, n: each node alone, and with each subset of its perfect items. #}
{% macro sets(coding, nodes, subsets, max_size, by_group=false) %}
SELECT part, {{ coding.canonical('items') }} AS items, size, n{{ ', n_test' if by_group }}
FROM {{ nodes }} AS nodes
{% if subsets %}
UNION ALL
SELECT part, {{ coding.canonical(coding.union('items', 'added')) }} AS items, size + added_size AS size, n{{ ', n_test' if by_group }}
FROM {{ nodes }} AS nodes
JOIN (
    {% for table in subsets %}
    {{ 'UNION ALL ' if not loop.first }}SELECT perfect, added, {{ loop.index }} AS added_size FROM {{ table }}
    {% endfor %}
) AS subsets ON subsets.perfect = nodes.perfect
WHERE {{ coding.size('nodes.perfect') }} > 0 AND size + added_size <= {{ max_size }}
{% endif %}
{% endmacro %}
