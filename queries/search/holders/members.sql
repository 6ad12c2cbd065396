{# One row per pattern and item, the rarest first. #}
SELECT pattern, members.item, row_number() OVER (PARTITION BY pattern ORDER BY items.n ASC, items.item ASC) AS turn
FROM (SELECT pattern, {{ sql.unnest('items') }} AS item FROM {{ sets }} AS sets) AS members
LEFT JOIN {{ items }} AS items ON items.item = members.item
