{# What any test can use: Student's t, the adjustment for many tests, and rounding. Fisher's test is in fisher.sql.

   Benjamini and Hochberg multiply the k-th smallest of m p-values by m / k, and then lower each to the least of
   those after it.

       The p-values 0.01, 0.04 and 0.045 give 0.03, 0.06 and 0.045, so their q-values are 0.03, 0.045 and 0.045. #}


{# One row per score (pattern, excess, error, degrees), with the two-sided tail of Student's t at excess / error. No
   engine has it, so it is Craig's integral, summed over the (square, weight) `nodes`. Every term is positive, so it
   keeps its digits however small it is. #}
{% macro student_p_values(scores, nodes) %}
SELECT
    pattern,
    CASE
        WHEN t_squared = 0 THEN 1
        WHEN t_squared IS NULL OR log_height < -700 THEN 0
        ELSE least(1, exp(log_height) * (sqrt(scale) * (
{% for square, weight in nodes %}
            {{ '+ ' if not loop.first }}{{ '%.12e' % weight }} * exp(greatest(exponent * ln(1 + slope * {{ '%.12e' % square }}), -200)) / (1 + scale * {{ '%.12e' % square }})
{% endfor %}
        )))
    END AS p_value
FROM (
    SELECT
        pattern,
        t_squared,
        -degrees / 2 AS exponent,
        -degrees / 2 * ln(1 + t_squared / degrees) AS log_height,
        (degrees + t_squared) / (degrees + t_squared + degrees * t_squared) AS scale,
        t_squared / (degrees + t_squared + degrees * t_squared) AS slope
    FROM (
        SELECT
            pattern,
            degrees,
            {# NULL stands for infinity. #}
            CASE WHEN excess <= 1e-9 * error THEN 0 WHEN excess < 1e100 * error THEN power(excess / error, 2) END AS t_squared
        FROM {{ scores }} AS scores
    ) AS scores
) AS scores
{% endmacro %}

{# The t that has a two-sided tail of 5%, to seven digits: a polynomial in 1 / degrees, fitted to its logarithm. #}
{% macro critical_t(degrees) -%}
{% set coefficients = [
    0.672926088, 1.210367536, 0.707453462, 0.154475271, -0.253638279, 0.020547087, -0.081690975, 0.307407555,
    -0.311126915, 0.140165904, -0.024796298
] %}
exp({{ coefficients | join('e0 + (') }}e0{{ (') / ' ~ degrees) * (coefficients | length - 1) }})
{%- endmacro %}

{# One row per pattern that has a p-value, with its q_value within its partition. `family` (part, tests) counts the
   tests, if there were more than these. The others have a p-value of 1. #}
{% macro q_values(patterns, family=none) %}
SELECT pattern, least(min(p_value * (tests / p_rank)) OVER (PARTITION BY part ORDER BY p_value DESC), 1) AS q_value
FROM (
    SELECT
        pattern,
        patterns.part,
        p_value,
        {{ sql.double('family.tests' if family else 'count(*) OVER (PARTITION BY patterns.part)') }} AS tests,
        count(*) OVER (PARTITION BY patterns.part ORDER BY p_value ASC) AS p_rank
    FROM {{ patterns }} AS patterns
{% if family %}
    JOIN {{ family }} AS family ON family.part = patterns.part
{% endif %}
    WHERE p_value IS NOT NULL
) AS ranked
{% endmacro %}

{# A double, rounded to significant digits where the power of ten for that is exact. It takes off the noise in
   the last bits, so that equal statistics tie, and one that equals a threshold meets it. #}
{% macro significant(value, digits) -%}
{% set scale = 'power(%s, %d - floor(log10(abs(%s))))' % (sql.double(10), digits - 1, value) %}
CASE
        WHEN abs({{ value }}) BETWEEN 1e{{ digits - 22 }} AND 1e{{ digits - 1 }}
            THEN sign({{ value }}) * floor(abs({{ value }}) * {{ scale }} + 0.5e0) / {{ scale }}
        ELSE {{ value }}
    END
{%- endmacro %}
