-- One row per frequent item of a basket.
WITH lines AS (
    SELECT DISTINCT basket, item FROM records
)
SELECT basket, item
FROM lines
WHERE item IN (SELECT item FROM lines GROUP BY item HAVING count(*) >= {{ n }})
