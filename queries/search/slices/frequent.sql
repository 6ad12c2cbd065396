{# The sets that the second pass found to be frequent in all the baskets. #}
SELECT items.part, items.item AS root, counts.items, {{ sql.length('counts.items') }} AS size, counts.n
FROM {{ counts }} AS counts
JOIN {{ items }} AS items ON items.item = {{ sql.element('counts.items', 1) }}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = items.part
WHERE counts.n >= thresholds.min_n
