-- The base's rows with generated values, as the literature on utility makes them: a quantity from 1 to 5, times a
-- price for each item that is log-normal between 1 and 1,000.
WITH prices AS (
    SELECT item, least(ceil(exp(3 + sqrt(-2 * ln(u)) * cos(2 * pi() * v))), 1000)::INTEGER AS price
    FROM (
        SELECT item, (md5_number_lower('u' || item) % 9999 + 1) / 1e4 AS u, md5_number_lower('v' || item) % 10000 / 1e4 AS v
        FROM (SELECT DISTINCT item FROM base.records)
    )
)
SELECT basket, item, (price * (1 + md5_number_lower(basket || ' ' || item) % 5))::INTEGER AS value
FROM base.records
JOIN prices USING (item)
ORDER BY basket, item
