{# One row per pattern, with its Z-test. A side with fewer than two baskets has no deviation, and so no test. #}
{% from 'patterns/significance/rounding.sql' import significant %}
WITH moments AS (
    SELECT
        pattern, n, n_rest, compared.centre, compared.shift, compared.median,
        coalesce(rests.centre, centre_rest) AS centre_rest,
        coalesce(rests.shift, shift_rest) AS shift_rest,
        CASE WHEN n > 1 THEN compared.squares / (n - 1) END AS variance_inside,
        CASE WHEN n_rest > 1 THEN coalesce(rests.squares, squares_rest) / (n_rest - 1) END AS variance_rest
    FROM {{ compared }} AS compared
    LEFT JOIN {{ rests }} AS rests ON rests.sample = compared.pattern
),
differences AS (
    SELECT
        pattern,
        centre + shift AS mean,
        median,
        sqrt(variance_inside) AS stddev,
        n_rest,
        centre_rest + shift_rest AS mean_rest,
        sqrt(variance_rest) AS stddev_rest,
        (centre - centre_rest) + (shift - shift_rest) AS difference,
        sqrt(variance_inside / nullif(n, 0) + variance_rest / nullif(n_rest, 0)) AS standard_error
    FROM moments
),
scores AS (
    SELECT differences.*, (abs(difference) - {{ '%.17e' % delta }}) / nullif(standard_error, 0) AS z FROM differences
)
SELECT
{% for name, digits in {'mean': 15, 'mean_rest': 15, 'stddev': 12, 'stddev_rest': 12, 'difference': 12, 'z': 12}.items() %}
    {{ significant(name, digits) }} AS {{ name }},
{% endfor %}
    pattern, median, n_rest, standard_error
FROM scores
