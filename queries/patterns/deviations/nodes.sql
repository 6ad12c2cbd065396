{# One row per distinct beginning of a path: its `parent` plus one item. `patterns` are those that end here. #}
WITH beginnings AS (
    SELECT pattern, size, size = {{ sql.length('items') }} AS is_whole, {{ sql.slice('items', 1, 'size') }} AS items
    FROM (SELECT pattern, items, CAST(size AS INTEGER) AS size FROM (
        SELECT pattern, items, {{ sql.series(1, sql.length('items')) }} AS size FROM {{ paths }}
    ) AS sizes) AS sizes
),
nodes AS (
    SELECT
        CAST(row_number() OVER (ORDER BY items ASC) AS INTEGER) AS node,
        items,
        min(size) AS size,
        {{ sql.collect('pattern') }} FILTER (WHERE is_whole) AS patterns
    FROM beginnings
    GROUP BY items
)
SELECT nodes.node, parents.node AS parent, {{ sql.element('nodes.items', 'nodes.size') }} AS item, nodes.size, nodes.patterns
FROM nodes
LEFT JOIN nodes AS parents ON parents.items = {{ sql.slice('nodes.items', 1, 'nodes.size - 1') }}
