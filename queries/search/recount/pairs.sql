{# The pairs to visit: each set's first item with any other. #}
SELECT earliest.item, later.item AS other
FROM {{ members }} AS earliest
JOIN {{ members }} AS later ON later.id = earliest.id AND later.turn > 1
WHERE earliest.turn = 1
