{# Deviations: the mean, median and spread of the target in each segment and in the rest of its partition.

   All follow from the histograms of histograms.sql. A `sample` is whatever a histogram is of: a partition, a segment
   or a rest. The rest is the partition less the segment, so it seldom needs a histogram of its own.

       The targets are 1, 3, 5, 5, 6, and a segment has 1 and 3. Its mean is 2, that of the rest is (20 - 4) / 3, and
       the difference is -3.33. deviation_tests.sql then asks whether that is chance. #}
{% from 'patterns/significance.sql' import significant %}

{# One row per segment of the baskets. #}
{% macro patterns(sets) %}
SELECT part, items AS items_coded, items AS antecedent_coded, size, n FROM {{ sets }} AS sets
{% endmacro %}

{# The histogram of each partition. #}
{% macro partition_histograms(targets) %}
SELECT part AS sample, band, target, n FROM {{ targets }}
{% endmacro %}

{# The histogram of each pattern. #}
{% macro segment_histograms(histograms, targets) %}
SELECT histograms.pattern AS sample, targets.band, targets.target, histograms.n
FROM {{ histograms }} AS histograms
JOIN {{ targets }} AS targets ON targets.value = histograms.value
{% endmacro %}

{# One row per sample of the histograms (sample, band, target, n). Sums are taken around `centre`, a middle
   value, which is within a deviation of the mean: so no digits cancel, and a constant sample has exactly no
   spread. The mean is centre + shift, and `squares` is the sum of squares around it. #}
{% macro moments(histograms) %}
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
{% endmacro %}

{# One row per pattern, with the moments of the rest found by subtraction. That `is_coarse` where the rest has almost
   none of the partition's spread, or is so small that the exact test needs every digit of its mean. #}
{% macro compared(patterns, inside, whole) %}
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
{% endmacro %}

{# The histogram of the baskets outside each pattern for which subtraction is too coarse. #}
{% macro rest_histograms(compared, histograms, targets) %}
SELECT compared.pattern AS sample, targets.band, targets.target, targets.n - coalesce(histograms.n, 0) AS n
FROM {{ compared }} AS compared
JOIN {{ targets }} AS targets ON targets.part = compared.part
LEFT JOIN (
    SELECT pattern, value, CAST(sum(n) AS BIGINT) AS n
    FROM {{ histograms }} AS histograms
    WHERE pattern IN (SELECT pattern FROM {{ compared }} WHERE is_coarse)
    GROUP BY pattern, value
) AS histograms ON histograms.pattern = compared.pattern AND histograms.value = targets.value
WHERE compared.is_coarse AND targets.n > coalesce(histograms.n, 0)
{% endmacro %}

{# One row per pattern, with the statistics of both sides. A side with fewer than two baskets has no deviation. #}
{% macro statistics(compared, rests) %}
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
{% endmacro %}

{# One row per sample of the histograms, with its mean less the `centre` of its partition. Any common origin would do
   for a difference of means, and this one loses no digits. `samples` gives each one's part. #}
{% macro centred_means(histograms, samples, key, whole) %}
SELECT {{ key }}, {{ significant('mean', 13) }} AS mean
FROM (
    SELECT samples.{{ key }}, sum(histograms.n * (target - centre)) / {{ sql.double('sum(histograms.n)') }} AS mean
    FROM {{ histograms }} AS histograms
    JOIN {{ samples }} AS samples ON samples.{{ key }} = histograms.sample
    JOIN {{ whole }} AS whole ON whole.sample = samples.part
    GROUP BY samples.{{ key }}
) AS means
{% endmacro %}
