{# One row per sample of the histograms (sample, target, n). Sums are taken around `centre`, a middle value,
   which is within a deviation of the mean: so no digits cancel, and a constant sample has exactly no spread.
   The mean is centre + shift, and `squares` is the sum of squares around it. #}
WITH running AS (
    SELECT sample, target, n, sum(n) OVER (PARTITION BY sample ORDER BY target ASC ROWS UNBOUNDED PRECEDING) AS so_far
    FROM {{ histograms }} AS histograms
),
totals AS (SELECT sample, CAST(sum(n) AS BIGINT) AS total FROM running GROUP BY sample),
middles AS (
    SELECT running.sample, min(total) AS total, min(target) AS centre, max(target) AS upper_middle
    FROM running
    JOIN totals ON totals.sample = running.sample
    WHERE 2 * so_far >= total AND 2 * (so_far - n) <= total
    GROUP BY running.sample
),
sums AS (
    SELECT
        running.sample,
        sum(n * (target - centre)) AS firsts,
        sum(n * (target - centre) * (target - centre)) AS seconds
    FROM running
    JOIN middles ON middles.sample = running.sample
    GROUP BY running.sample
)
SELECT
    sums.sample,
    centre,
    (centre + upper_middle) / 2 AS median,
    firsts / total AS shift,
    greatest(seconds - firsts * (firsts / total), 0) AS squares
FROM sums
JOIN middles ON middles.sample = sums.sample
