{# Closed and maximal itemsets, from the nodes of the tree.

   A set is closed if no superset has its count, and maximal if no superset is frequent. In ab a ac with n >= 1,
   a, ab and ac are closed, and ab and ac are maximal. #}

{# Each node with all its perfect items. Every closed set is among these. #}
{% macro completed(coding, nodes) %}
SELECT
    part,
    root,
    {{ coding.canonical(coding.union('items', 'perfect')) }} AS items,
    size + {{ coding.size('perfect') }} AS size,
    n
FROM {{ nodes }} AS nodes
{% endmacro %}

{# The sets that no other one exceeds by a single item. It is a cheap way to rule out most that aren't maximal. #}
{% macro outermost(coding, sets) %}
WITH subsets AS (
    SELECT {{ coding.without('items', 'removed') }} AS items
    FROM (SELECT items, {{ sql.unnest(coding.members('items')) }} AS removed FROM {{ sql.spread(sets, 'items') }} AS sets) AS removals
)
SELECT part, root, items, size, n
FROM {{ sets }} AS sets
WHERE NOT EXISTS (SELECT 1 FROM subsets WHERE subsets.items = sets.items)
{% endmacro %}

{# The sets inside no other; or, for closed sets, inside no other with the same count. A superset must hold the
   set's rarest item, and all the bits of its outline. #}
{% macro unsubsumed(coding, sets, same_count) %}
WITH outlined AS (
    SELECT rowid AS id, root, items, size, n, {{ coding.outline('items') }} AS outline FROM {{ sets }}
),
supersets AS (
    SELECT id, size, n, outline, {{ sql.unnest(coding.members('items')) }} AS item FROM outlined
),
suspects AS (
    SELECT inner_set.id, supersets.id AS superset
    FROM outlined AS inner_set
    JOIN supersets ON supersets.item = inner_set.root{{ ' AND supersets.n = inner_set.n' if same_count }}
    WHERE supersets.size > inner_set.size AND (inner_set.outline & supersets.outline) = inner_set.outline
),
subsumed AS (
    SELECT suspects.id
    FROM suspects
{% if not coding.is_word %}
    JOIN outlined AS inner_set ON inner_set.id = suspects.id
    JOIN outlined AS outer_set ON outer_set.id = suspects.superset
    WHERE {{ sql.contains_all('outer_set.items', 'inner_set.items') }}
{% endif %}
)
SELECT part, items, size, n
FROM {{ sets }} AS sets
WHERE NOT EXISTS (SELECT 1 FROM subsumed WHERE subsumed.id = sets.rowid)
{% endmacro %}
