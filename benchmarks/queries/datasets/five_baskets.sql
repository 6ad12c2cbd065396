-- One row per item of the textbook's five baskets.
SELECT basket, unnest(items) AS item
FROM (
    VALUES
        (1, ['bread', 'milk']),
        (2, ['bread', 'diapers', 'beer', 'eggs']),
        (3, ['milk', 'diapers', 'beer', 'cola']),
        (4, ['bread', 'milk', 'diapers', 'beer']),
        (5, ['bread', 'milk', 'diapers', 'cola'])
) AS baskets (basket, items)
