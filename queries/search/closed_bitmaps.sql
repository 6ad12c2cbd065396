{# Closed and maximal itemsets of many items (see closed.sql), on bitmaps of baskets (see bitmaps.sql).

   A closed set has a node for every item that is frequent with it, even an excluded one, whose rank is 0. A node that
   isn't excluded is counted with all its siblings, earlier or later, which gives its children. Those with its own
   count make its closure, and if there are no others the closure is maximal.

       abc abc abd bd, n >= 2     d (2) with b (2)            closure bd, maximal
                                  a (3) with b (3), c (2)     closure ab; c is rarer, so it is excluded here

   A table of nodes has: id, parent, sibling (the two nodes that made it), item, n, rank, is_perfect, part, min_n,
   n_total, and what pruning needs. closed_bits.sql does the counting. #}
{% import 'search/states.sql' as states %}

{# The roots as nodes. #}
{% macro roots(roots, thresholds, pruning) %}
SELECT
    id, parent, CAST(0 AS BIGINT) AS sibling, item, n, rank, FALSE AS is_perfect, roots.part, min_n, roots.n_total,
    1 AS size{{ _carried(pruning) }}
FROM {{ roots }} AS roots
JOIN {{ thresholds }} AS thresholds ON thresholds.part = roots.part
{% endmacro %}

{# One row per root that is `extended`, as `parent`, and root that it is frequent with, itself included. #}
{% macro first_counts(pairs, extended) %}
SELECT id AS parent, id AS sibling, n FROM {{ extended }} AS extended
UNION ALL
SELECT parent, sibling, n FROM {{ pairs }} AS pairs
UNION ALL
SELECT sibling, parent, n FROM {{ pairs }} AS pairs WHERE sibling IN (SELECT id FROM {{ extended }} AS extended)
{% endmacro %}

{# One row per frequent child of a node. Its own item gives one too, which is perfect. #}
{% macro counted(counts, nodes, conflicts, size, pruning) %}
SELECT
    {{ sql.row_id }} AS id, a.id AS parent, b.id AS sibling, b.item, counts.n, a.part, a.min_n, a.n_total,
    {{ states.of_set(pruning) }}
    {{ size }} AS size,
    CASE WHEN b.rank >= a.rank THEN counts.n * 2147483648 + b.item ELSE 0 END AS rank,
    counts.n = a.n AS is_perfect
FROM {{ counts }} AS counts
JOIN {{ nodes }} AS a ON a.id = counts.parent
JOIN {{ nodes }} AS b ON b.id = counts.sibling
WHERE counts.n >= a.min_n AND a.rank > 0
{% if conflicts %}
    AND NOT EXISTS (SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item)
{% endif %}
{% endmacro %}

{# The nodes that add an item which isn't excluded. #}
{% macro in_tails(nodes) %}
SELECT * FROM {{ nodes }} WHERE rank > 0 AND sibling <> parent
{% endmacro %}

{# The nodes, of which those that aren't `viable` are excluded too. #}
{% macro excluding(nodes, viable, pruning) %}
SELECT
    id, parent, sibling, item, n, is_perfect, part, min_n, n_total,
    CASE WHEN sibling = parent OR id IN (SELECT id FROM {{ viable }} AS viable) THEN rank ELSE 0 END AS rank{{ _carried(pruning) }}
FROM {{ nodes }}
{% endmacro %}

{# The children, where an item can't share a set with its ancestors. One that conflicts with the tail isn't perfect,
   whatever its count, as the branch has closed sets without it. One that conflicts with the closure is left out. #}
{% macro among_conflicts(children, conflicts, pruning) %}
WITH rivals AS (
    SELECT own.id, own.rank, other.id AS rival, other.rank AS rival_rank
    FROM {{ children }} AS own
    JOIN {{ conflicts }} AS conflicts ON conflicts.item = own.item
    JOIN {{ children }} AS other ON other.parent = own.parent AND other.item = conflicts.other
    WHERE own.is_perfect
),
contested AS (SELECT DISTINCT id FROM rivals WHERE rival_rank > 0),
barred AS (SELECT rival FROM rivals WHERE rank > 0 AND NOT EXISTS (SELECT 1 FROM contested WHERE contested.id = rivals.id))
SELECT
    children.id, parent, sibling, item, n, part, min_n, n_total, rank,
    is_perfect AND contested.id IS NULL AS is_perfect{{ _carried(pruning) }}
FROM {{ children }} AS children
LEFT JOIN contested ON contested.id = children.id
WHERE NOT EXISTS (SELECT 1 FROM barred WHERE barred.rival = children.id)
{% endmacro %}

{# One row per node whose closure has no excluded item: its `items`, and `next_n`, the greatest count with one item
   more, or 0. #}
{% macro sets(nodes, parents, children, max_size, coding) %}
{% set size = 'parents.size + closures.size' if parents else 'closures.size' %}
WITH closures AS (
    SELECT
        {{ sql.sparse('parent') }} AS id,
        CAST(count(CASE WHEN is_perfect THEN 1 END) AS INTEGER) AS size,
        max(CASE WHEN is_perfect THEN 0 ELSE n END) AS next_n,
        max(CASE WHEN is_perfect THEN 0 ELSE rank END) > 0 AS has_tail
    FROM {{ children }}
    GROUP BY 1
    HAVING min(CASE WHEN is_perfect THEN rank END) > 0
),
perfect AS (
    SELECT {{ sql.sparse('parent') }} AS id, {{ coding.gather('item') }} AS items
    FROM {{ children }}
    WHERE is_perfect AND parent IN (SELECT id FROM closures)
    GROUP BY 1
)
SELECT
    nodes.id,
    nodes.part,
    {{ coding.union('parents.items', 'perfect.items') if parents else 'perfect.items' }} AS items,
    {{ size }} AS size,
    nodes.n,
    closures.next_n,
    closures.has_tail
FROM closures
JOIN perfect ON perfect.id = closures.id
JOIN {{ nodes }} AS nodes ON nodes.id = closures.id
{% if parents %}
JOIN {{ parents }} AS parents ON parents.id = nodes.parent
{% endif %}
{% if max_size %}
WHERE {{ size }} <= {{ max_size }}
{% endif %}
{% endmacro %}

{# One row per set with a tail, as `basket`, and item that a set in its branch could hold. #}
{% macro reach(sets, nodes, coding) %}
SELECT id AS basket, {{ sql.unnest(coding.members('items')) }} AS item FROM {{ sets }} WHERE has_tail
UNION ALL
SELECT parent, item FROM {{ nodes }} WHERE rank > 0 AND NOT is_perfect AND parent IN (SELECT id FROM {{ sets }})
{% endmacro %}

{# The ids of the sets that are worth extending. #}
{% macro growing(sets, hopeful, max_size) %}
SELECT id
FROM {{ sets }}
WHERE has_tail{{ ' AND size < %d' % max_size if max_size }}{{ ' AND id IN (SELECT basket FROM %s AS hopeful)' % hopeful if hopeful }}
{% endmacro %}

{# One row per closed or maximal set, as part, items, size, n. #}
{% macro result(sets, is_maximal, coding) %}
SELECT part, {{ coding.canonical('items') }} AS items, size, n FROM {{ sets }} AS sets WHERE {{ 'next_n = 0' if is_maximal else 'next_n < n' }}
{% endmacro %}

{% macro _carried(pruning) %}{% for name in pruning.features | list + pruning.states | list %}, {{ name }}{% endfor %}{% endmacro %}
