-- One row per line of generated baskets. Item ranks follow Zipf's law, and lengths are exponential.
WITH baskets AS (
    SELECT basket, (1 - 7 * ln((hash(basket) % 1000000 + 1) / 1e6))::INTEGER AS length
    FROM range(150000) AS numbers (basket)
),
lines AS (
    SELECT basket, unnest(range(length)) AS line FROM baskets
)
SELECT basket, floor(pow(50000, hash(1000 * basket + line + 1e9::BIGINT) % 1000000 / 1e6))::INTEGER AS item
FROM lines
