{# One row per sample of the histograms (sample, band, target, n). Sums are taken around `centre`, a middle
   value, which is within a deviation of the mean: so no digits cancel, and a constant sample has exactly no
   spread. The mean is centre + shift, and `squares` is the sum of squares around it. #}
{% set is_middle = '2 * so_far >= total AND 2 * (so_far - n) <= total' %}
WITH bands AS (
    SELECT
        sample,
        band,
        n,
        CAST(sum(n) OVER (PARTITION BY sample ORDER BY band ASC ROWS UNBOUNDED PRECEDING) AS BIGINT) AS so_far,
        CAST(sum(n) OVER (PARTITION BY sample) AS BIGINT) AS total
    FROM (
        SELECT sample, {{ sql.sparse('band') }} AS band, CAST(sum(n) AS BIGINT) AS n
        FROM {{ histograms }} AS histograms
        GROUP BY sample, {{ sql.sparse('band') }}
    ) AS bands
),
{# Only the bands that hold a middle value are sorted. #}
running AS (
    SELECT
        histograms.sample,
        target,
        n,
        total,
        earlier + sum(n) OVER (
            PARTITION BY histograms.sample, histograms.band ORDER BY target ASC ROWS UNBOUNDED PRECEDING
        ) AS so_far
    FROM {{ histograms }} AS histograms
    JOIN (SELECT sample, band, total, so_far - n AS earlier FROM bands WHERE {{ is_middle }}) AS middle
        ON middle.sample = histograms.sample AND middle.band = histograms.band
),
middles AS (
    SELECT sample, min(total) AS total, min(target) AS centre, max(target) AS upper_middle
    FROM running
    WHERE {{ is_middle }}
    GROUP BY sample
),
sums AS (
    SELECT
        histograms.sample,
        sum(n * (target - centre)) AS firsts,
        sum(n * (target - centre) * (target - centre)) AS seconds
    FROM {{ histograms }} AS histograms
    JOIN middles ON middles.sample = histograms.sample
    GROUP BY histograms.sample
)
SELECT
    sums.sample,
    centre,
    (centre + upper_middle) / 2 AS median,
    firsts / total AS shift,
    greatest(seconds - firsts * (firsts / total), 0) AS squares
FROM sums
JOIN middles ON middles.sample = sums.sample
