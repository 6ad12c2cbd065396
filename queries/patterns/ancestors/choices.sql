{# One row per item and what may stand for it in an ancestor rule, itself included: the item's share of that one's
   baskets, and that one's own ancestors. #}
SELECT
    pairs.item,
    pairs.other,
    CASE WHEN pairs.item = pairs.other THEN 1 ELSE {{ sql.double('items.n') }} / nullif(others.n, 0) END AS share,
    coalesce(lineages.above, {{ sql.empty_list('INTEGER') }}) AS above
FROM (
    SELECT item, other FROM {{ ancestors }} AS ancestors
    UNION ALL
    SELECT item, item AS other FROM {{ items }}
) AS pairs
JOIN {{ items }} AS items ON items.item = pairs.item
JOIN {{ items }} AS others ON others.item = pairs.other
LEFT JOIN (
    SELECT item, {{ sql.collect('other') }} AS above FROM {{ ancestors }} AS ancestors GROUP BY item
) AS lineages ON lineages.item = pairs.other
