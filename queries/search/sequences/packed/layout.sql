{# One row per sequence, with its place on a shelf of words. It has the same field of bits in each word, and
   its slots are dealt to the words in turn: slot s is bit `low_bit + s / words` of word `s % words`. #}
SELECT
    sequence,
    first_slot,
    width,
    CAST(dense_rank() OVER (ORDER BY width ASC, {{ sql.quotient('place', 'per_shelf') }} ASC) AS INTEGER) AS shelf,
    CAST(place % per_shelf * width AS INTEGER) AS low_bit
FROM (
    SELECT
        sized.*,
        {{ sql.quotient(63, 'width') }} AS per_shelf,
        row_number() OVER (PARTITION BY width ORDER BY part ASC, signature ASC) - 1 AS place
    FROM (
        SELECT extents.*, sequences.part, CAST({{ sql.quotient('slots - 1', words) }} + 1 AS INTEGER) AS width
        FROM {{ extents }} AS extents
        JOIN {{ sequences }} AS sequences ON sequences.sequence = extents.sequence
    ) AS sized
) AS placed
