{# One row per pattern that can be tested, with two t-tests: Welch's, and one whose variance is what the null
   hypothesis implies. That is the pooled variance or, for a flag, that of two shares that are `delta` apart. #}
{% set delta = '%.17e' % delta %}
WITH shares AS (
    SELECT
        statistics.*,
        span,
        {{ sql.double('tables.n') }} AS hits,
        {{ sql.double('tables.n_consequent - tables.n') }} AS hits_rest,
        variance_inside / statistics.n / nullif(standard_error * standard_error, 0) AS weight,
        least(greatest((tables.n_consequent + sign(difference) * {{ delta }} / span * n_rest) / tables.n_total, 0), 1) AS share,
        least(greatest((tables.n_consequent - sign(difference) * {{ delta }} / span * statistics.n) / tables.n_total, 0), 1) AS share_rest
    FROM {{ statistics }} AS statistics
    JOIN {{ tables }} AS tables ON tables.pattern = statistics.pattern
)
SELECT
    pattern, n, n_rest, difference, span, hits, hits_rest,
    greatest(abs(difference) - {{ delta }}, 0) AS excess,
    standard_error AS welch_error,
    coalesce(1 / (weight * weight / (n - 1) + (1 - weight) * (1 - weight) / (n_rest - 1)), 1) AS welch_degrees,
    CASE
        WHEN span IS NOT NULL THEN span * sqrt(share * (1 - share) / n + share_rest * (1 - share_rest) / n_rest)
        ELSE sqrt(((n - 1) * variance_inside + (n_rest - 1) * variance_rest) / (n_total - 2) * n_total / (n * n_rest))
    END AS pooled_error,
    {{ sql.double('n_total - 2') }} AS pooled_degrees
FROM shares
