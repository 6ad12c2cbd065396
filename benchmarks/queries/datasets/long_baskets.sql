-- The base table's rows, and five more baskets that each hold about a quarter of all items.
SELECT basket, item FROM base.records
UNION ALL
SELECT -basket::INTEGER, item
FROM (SELECT DISTINCT item FROM base.records), range(1, 6) AS numbers (basket)
WHERE hash(10 * item + basket) % 4 = 0
