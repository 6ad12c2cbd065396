{# One row per pattern and item, the rarest first. `code` numbers the items from 1, the commonest first. #}
SELECT
    pattern,
    members.item,
    dense_rank() OVER (ORDER BY coalesce(items.n, 0) DESC, members.item DESC) AS code,
    row_number() OVER (PARTITION BY pattern ORDER BY coalesce(items.n, 0) ASC, members.item ASC) AS turn
FROM (SELECT pattern, {{ sql.unnest('items') }} AS item FROM {{ sets }} AS sets) AS members
LEFT JOIN {{ items }} AS items ON items.item = members.item
