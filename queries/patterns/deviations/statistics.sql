{# One row per pattern, with the statistics of both sides. A side with fewer than two baskets has no deviation. #}
WITH moments AS (
    SELECT
        pattern, part, n, n_rest, n_total, compared.centre, compared.shift, compared.median,
        coalesce(rests.centre, centre_rest) AS centre_rest,
        coalesce(rests.shift, shift_rest) AS shift_rest,
        CASE WHEN n > 1 THEN compared.squares / (n - 1) END AS variance_inside,
        CASE WHEN n_rest > 1 THEN coalesce(rests.squares, squares_rest) / (n_rest - 1) END AS variance_rest
    FROM {{ compared }} AS compared
    LEFT JOIN {{ rests }} AS rests ON rests.sample = compared.pattern
)
SELECT
    moments.*,
    (centre - centre_rest) + (shift - shift_rest) AS difference,
    sqrt(variance_inside / nullif(n, 0) + variance_rest / nullif(n_rest, 0)) AS standard_error
FROM moments
