{# Closed and maximal itemsets, as LCM finds them (Uno, Asai, Uchida and Arimura).

   A set is closed if no superset has its count, and maximal if no superset is frequent. A set's closure adds its
   perfect items: those that are in all its baskets. The search goes from closed set to closed set. A node is a
   closed set plus one item, and the nodes of one set are siblings, the rarest first. A node's tail is the items of
   its later siblings. Every other item is excluded from its branch, as an earlier branch has the sets that hold it.
   So a node whose closure gains an excluded item is dropped, and each closed set is met once.

       abc abc ab bc, n >= 2     a (3)  closure ab,  tail c     then ab + c gives abc (2)
                                 c (3)  closure bc,  no tail
                                 b (4)  closure b,   no tail

   Conditions only ever exclude more items, or drop a branch. An excluded item still counts against a set, so sets are
   judged among all their supersets. closed_masks.sql is the search for few items, and closed_bitmaps.sql for many. #}

{# Whether the row with this `id` is in a share of its level. #}
{% macro in_share(id, share) -%}
{{ 'TRUE' if share.is_whole else '%s %% %d BETWEEN %d AND %d' % (sql.hash(id), share.whole, share.start, share.stop - 1) }}
{%- endmacro %}

{# One row: how many items the typical occurrence's basket has, and about how many pairs all the baskets have. #}
{% macro basket_sizes(occurrences) %}
SELECT coalesce(sum(size * size) / sum(size), 0), coalesce(sum(size * size) / 2, 0)
FROM (SELECT {{ sql.double('count(*)') }} AS size FROM {{ occurrences }} AS occurrences GROUP BY basket) AS baskets
{% endmacro %}

{# Where all the frequent sets are listed: those that no other one exceeds by a single item, or none with the same count. #}
{% macro outermost(sets, coding, same_count) %}
WITH sets AS (SELECT part, items, size, n FROM {{ sets }} AS frequent),
subsets AS (
    SELECT {{ coding.without('items', 'removed') }} AS items, n
    FROM (SELECT items, n, {{ sql.unnest(coding.members('items')) }} AS removed FROM sets) AS removals
)
SELECT part, items, size, n
FROM sets
WHERE NOT EXISTS (SELECT 1 FROM subsets WHERE subsets.items = sets.items{{ ' AND subsets.n = sets.n' if same_count }})
{% endmacro %}
