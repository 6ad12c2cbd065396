-- One row per basket, with the values of its items that may be worth enough: those whose baskets are, in all.
WITH totals AS (SELECT basket, sum(value) AS total FROM records GROUP BY basket),
promising AS (
    SELECT item FROM records JOIN totals USING (basket) GROUP BY item HAVING sum(total) >= {{ least }}
)
SELECT list(item::INTEGER) AS items, list(value) AS values
FROM (SELECT basket, item, sum(value)::INTEGER AS value FROM records SEMI JOIN promising USING (item) GROUP BY ALL)
GROUP BY basket
