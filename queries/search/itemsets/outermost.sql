{# The sets that no other one exceeds by a single item. It is a cheap way to rule out most that aren't maximal. #}
WITH subsets AS (
    SELECT {{ coding.without('items', 'removed') }} AS items
    FROM (SELECT items, {{ sql.unnest(coding.members('items')) }} AS removed FROM {{ sql.spread(sets, 'items') }} AS sets) AS removals
)
SELECT part, root, items, size, n
FROM {{ sets }} AS sets
WHERE NOT EXISTS (SELECT 1 FROM subsets WHERE subsets.items = sets.items)
