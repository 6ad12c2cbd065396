{# One row per pattern, with the moments of the rest found by subtraction. That `is_coarse` where the rest has
   almost none of the partition's spread, or is so small that the exact test needs every digit of its mean. #}
WITH offsets AS (
    SELECT
        pattern,
        part,
        {{ sql.double('n') }} AS n,
        n_total,
        n_total - n AS n_rest,
        inside.centre,
        inside.shift,
        inside.median,
        inside.squares,
        whole.centre AS centre_rest,
        whole.shift AS shift_whole,
        whole.squares AS squares_whole,
        coalesce((inside.centre - whole.centre) + (inside.shift - whole.shift), 0) AS gap
    FROM {{ patterns }} AS patterns
    LEFT JOIN {{ inside }} AS inside ON inside.sample = patterns.pattern
    JOIN {{ whole }} AS whole ON whole.sample = patterns.part
),
rests AS (
    SELECT
        offsets.*,
        shift_whole - gap * n / nullif(n_rest, 0) AS shift_rest,
        squares_whole - coalesce(squares, 0) - gap * gap * n * n_total / nullif(n_rest, 0) AS squares_rest
    FROM offsets
)
SELECT rests.*, squares_rest < 1e-4 * squares_whole OR n_rest < least(n, 30) AS is_coarse FROM rests
