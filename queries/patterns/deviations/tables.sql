{# One row per pattern that can be tested, with a 2x2 table for Fisher's test. A flag is a target of two values, `span`
   apart, and its table sets the segment against the higher one. For other targets, the table gives the chance that
   as many baskets as the smaller side has would each be as extreme as its mean. No shuffle test could say less. #}
WITH flags AS (
    SELECT part, min(target) AS low, max(target) - min(target) AS span, max(value) - min(value) AS n_low
    FROM {{ values }}
    GROUP BY part
    HAVING count(*) = 2
),
means_among_targets AS (
    SELECT
        pattern,
        part,
        CASE WHEN n <= n_rest THEN centre + shift ELSE centre_rest + shift_rest END AS target,
        CASE WHEN (n <= n_rest) = (difference > 0) THEN -1 ELSE 1 END AS at_ties,
        0 AS n
    FROM {{ statistics }} AS statistics
    WHERE standard_error > 0 OR (standard_error = 0 AND difference <> 0)
    UNION ALL
    SELECT NULL, part, target, 0, n FROM {{ values }}
),
ranked AS (
    SELECT
        pattern,
        at_ties < 0 AS is_high,
        sum(n) OVER (PARTITION BY part ORDER BY target ASC, at_ties ASC ROWS UNBOUNDED PRECEDING) AS n_below
    FROM means_among_targets
)
SELECT
    statistics.pattern,
    span,
    CAST(coalesce(floor(((centre - low) + shift) / span * n + 0.5e0), least(n, n_rest)) AS BIGINT) AS n,
    CAST(CASE WHEN span IS NULL THEN least(n, n_rest) ELSE n END AS BIGINT) AS n_antecedent,
    CAST(coalesce(
        n_total - n_low, greatest(CASE WHEN is_high THEN n_total - n_below ELSE n_below END, least(n, n_rest))
    ) AS BIGINT) AS n_consequent,
    n_total
FROM {{ statistics }} AS statistics
JOIN ranked ON ranked.pattern = statistics.pattern
LEFT JOIN flags ON flags.part = statistics.part
