-- One row per word of generated sentences. Word ranks follow Zipf's law, and lengths are exponential.
WITH sentences AS (
    SELECT sequence, (4 - 16 * ln((hash(sequence) % 1000000 + 1) / 1e6))::INTEGER AS length
    FROM range(30000) AS numbers (sequence)
),
words AS (
    SELECT sequence, unnest(range(length)) AS time FROM sentences
)
SELECT
    sequence::INTEGER AS sequence,
    time::INTEGER AS time,
    floor(2 * pow(10000, hash(1000 * sequence + time + 1e9::BIGINT) % 1000000 / 1e6))::INTEGER AS item
FROM words
