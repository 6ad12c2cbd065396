{# The items that reach their partition's threshold. #}
SELECT items.*, thresholds.n_total
FROM {{ items }} AS items
JOIN {{ thresholds }} AS thresholds ON thresholds.part = items.part
WHERE items.n >= thresholds.min_n
