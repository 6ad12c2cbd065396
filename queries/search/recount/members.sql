{# One row per set and item, in the order of the search, with the path that leads up to the item. #}
SELECT
    id,
    items.item,
    row_number() OVER rarest_first AS turn,
    CAST(sum({{ sql.hash('items.item') }}) OVER rarest_first AS BIGINT) AS path
FROM (SELECT rowid AS id, {{ sql.unnest('items') }} AS item FROM {{ wanted }}) AS members
JOIN {{ items }} AS items ON items.item = members.item
WINDOW rarest_first AS (PARTITION BY id ORDER BY items.n ASC, items.item ASC)
