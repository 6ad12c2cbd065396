{# One row per partition. `min_n` is the threshold to try first: the count of its k-th item, if it has as many.
   Nothing reaches `mined_n`, and nothing below `floor_n` is wanted. #}
WITH ranked AS (
    SELECT part, n, row_number() OVER (PARTITION BY part ORDER BY n DESC) AS standing FROM {{ items }}
),
counts AS (
    SELECT part, max(n) AS top_n, max(CASE WHEN standing = {{ [count, 1] | max }} THEN n END) AS kth_n
    FROM ranked
    GROUP BY part
)
SELECT
    thresholds.part,
    n_total,
    thresholds.min_n AS floor_n,
    greatest(thresholds.min_n, top_n) + 1 AS mined_n,
    greatest(thresholds.min_n, coalesce(kth_n, CAST(floor(top_n * {{ step }}) AS BIGINT))) AS min_n
FROM {{ thresholds }} AS thresholds
LEFT JOIN counts ON counts.part = thresholds.part
