{# One row per pattern, with its columns rounded so that equal values tie. The p-value is the largest of the tests,
   but a flag with no `delta` needs only Fisher's. A flag's interval is Newcombe's. #}
{% from 'patterns/significance/rounding.sql' import significant %}
{% from 'patterns/significance/student.sql' import critical %}
{% set margin = 'greatest(%s * welch_error, %s * pooled_error)' % (critical('welch_degrees'), critical('pooled_degrees')) %}
{% macro newcombe(end, end_rest) -%}
span * sqrt(power(hits / n - {{ end('hits', 'n') }}, 2)
                + power(hits_rest / n_rest - {{ end_rest('hits_rest', 'n_rest') }}, 2))
{%- endmacro %}
WITH tests AS (
    SELECT
        scores.pattern,
        exact.p_value AS exact_p,
        greatest(exact.p_value, CASE WHEN {{ 'TRUE' if delta else 'span IS NULL' }} THEN greatest(welch.p_value, pooled.p_value) ELSE 0 END) AS p_value,
        difference - coalesce({{ newcombe(share_low, share_high) }}, {{ margin }}) AS low,
        difference + coalesce({{ newcombe(share_high, share_low) }}, {{ margin }}) AS high
    FROM {{ scores }} AS scores
    JOIN {{ exact }} AS exact ON exact.pattern = scores.pattern
    JOIN {{ welch }} AS welch ON welch.pattern = scores.pattern
    JOIN {{ pooled }} AS pooled ON pooled.pattern = scores.pattern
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
