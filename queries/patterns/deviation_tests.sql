{# Whether a segment's difference from the rest is more than chance.

   A flag, which is a target of two values, gets Fisher's exact test. For other targets no one test holds on skewed
   numbers and small segments, so the p-value is the largest of Welch's, the pooled t-test's, and an exact bound.

       A flag is true in 200 of 10,000 baskets, and in none of a segment's 30. The segment has no spread, so z is 14.
       But 30 baskets drawn at random have none half the time, and the p-value is 1. #}
{% from 'patterns/significance.sql' import critical_t, significant %}

{# One row per pattern that can be tested, with a table for fisher.sql. A flag's values are `span` apart, and its
   table sets the segment against the higher one. For other targets, the table gives the chance that as many baskets
   as the smaller side has would each be as extreme as its mean. No shuffle test could say less. #}
{% macro two_by_two(statistics, targets) %}
WITH flags AS (
    SELECT part, min(target) AS low, max(target) - min(target) AS span, max(value) - min(value) AS n_low
    FROM {{ targets }}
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
    SELECT NULL, part, target, 0, n FROM {{ targets }}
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
{% endmacro %}

{# One row per pattern that can be tested, with two t-tests: Welch's, and one whose variance is what the null
   hypothesis implies. That is the pooled variance or, for a flag, that of two shares that are `delta` apart. #}
{% macro scores(statistics, tables, delta) %}
{% set delta = '%.17e' % delta %}
WITH shares AS (
    SELECT
        statistics.*,
        span,
        CASE WHEN span > 0 THEN {{ sql.double('tables.n') }} END AS hits,
        CASE WHEN span > 0 THEN {{ sql.double('tables.n_consequent - tables.n') }} END AS hits_rest,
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
{% endmacro %}

{# One row per t-test that may give a pattern its p-value. Welch's has the fewer degrees of freedom, so with the larger
   error too it leaves no say to the other. A flag needs neither, unless there is a `delta`. #}
{% macro t_tests(scores, delta) %}
{% set is_needed = 'TRUE' if delta else 'span IS NULL' %}
SELECT pattern, excess, welch_error AS error, welch_degrees AS degrees FROM {{ scores }} WHERE {{ is_needed }}
UNION ALL
SELECT pattern, excess, pooled_error, pooled_degrees FROM {{ scores }} WHERE {{ is_needed }} AND pooled_error > welch_error
{% endmacro %}

{# How far the difference of two shares is from an end of Newcombe's interval, given that end of each share's own. #}
{% macro _newcombe(end, end_rest) -%}
span * sqrt(
            power(hits / n - {{ end('hits', 'n') }}, 2)
            + power(hits_rest / n_rest - {{ end_rest('hits_rest', 'n_rest') }}, 2)
        )
{%- endmacro %}

{# One row per pattern, with its columns rounded so that equal values tie. `exact` and `t_tests` have the p-values.
   share_low and share_high write the ends of a share's interval. #}
{% macro tested(statistics, scores, exact, t_tests, delta, share_low, share_high) %}
{% set margin = 'greatest(%s * welch_error, %s * pooled_error)' % (critical_t('welch_degrees'), critical_t('pooled_degrees')) %}
WITH tests AS (
    SELECT
        scores.pattern,
        exact.p_value AS exact_p,
        greatest(exact.p_value, coalesce(t_tests.p_value, 0)) AS p_value,
        difference - coalesce({{ _newcombe(share_low, share_high) }}, {{ margin }}) AS low,
        difference + coalesce({{ _newcombe(share_high, share_low) }}, {{ margin }}) AS high
    FROM {{ scores }} AS scores
    JOIN {{ exact }} AS exact ON exact.pattern = scores.pattern
    LEFT JOIN (SELECT pattern, max(p_value) AS p_value FROM {{ t_tests }} GROUP BY pattern) AS t_tests
        ON t_tests.pattern = scores.pattern
),
unrounded AS (
    SELECT
        statistics.pattern, median, n_rest, difference, standard_error, p_value,
        centre + shift AS mean,
        centre_rest + shift_rest AS mean_rest,
        sqrt(variance_inside) AS stddev,
        sqrt(variance_rest) AS stddev_rest,
        (abs(difference) - {{ '%.17e' % delta }}) / nullif(standard_error, 0) AS z,
        {# What the exact test leaves to chance, the interval doesn't rule out. #}
        CASE WHEN exact_p > 0.05 THEN least(low, 0) ELSE low END AS difference_low,
        CASE WHEN exact_p > 0.05 THEN greatest(high, 0) ELSE high END AS difference_high
    FROM {{ statistics }} AS statistics
    LEFT JOIN tests ON tests.pattern = statistics.pattern
)
SELECT
{% for name, digits in {'mean': 15, 'mean_rest': 15, 'stddev': 12, 'stddev_rest': 12, 'difference': 12, 'z': 12, 'p_value': 8}.items() %}
    {{ significant(name, digits) }} AS {{ name }},
{% endfor %}
    pattern, median, n_rest, standard_error, difference_low, difference_high
FROM unrounded
{% endmacro %}
