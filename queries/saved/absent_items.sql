{# How many items the saved patterns have, how many of those are in no basket, and the first such. #}
SELECT count(*), count(CASE WHEN n = 0 THEN 1 END), min(CASE WHEN n = 0 THEN {{ sql.text('item_label') }} END)
FROM (SELECT item_label, max(n) AS n FROM {{ items }} GROUP BY item_label) AS labels
WHERE item_label IN (SELECT label FROM {{ members }})
