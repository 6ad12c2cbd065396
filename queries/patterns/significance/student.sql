{# Student's t distribution, for any degrees of freedom from 1. No engine has it. #}

{# pattern, p_value: the two-sided tail of `excess` / `error`. It is Craig's integral, summed over the (square, weight)
   `nodes`. Every term is positive, so it keeps its digits however small it is. #}
{% macro tails(relation, excess, error, degrees, nodes) %}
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
            {{ degrees }} AS degrees,
            CASE WHEN {{ excess }} <= 1e-9 * {{ error }} THEN 0 WHEN {{ excess }} < 1e100 * {{ error }} THEN power({{ excess }} / {{ error }}, 2) END AS t_squared
        FROM {{ relation }} AS scores
    ) AS scores
) AS scores
{% endmacro %}

{# The t that has a two-sided tail of 5%, to seven digits: a polynomial in 1 / degrees, fitted to its logarithm. #}
{% macro critical(degrees) -%}
{% set coefficients = [
    0.672926088, 1.210367536, 0.707453462, 0.154475271, -0.253638279, 0.020547087, -0.081690975, 0.307407555,
    -0.311126915, 0.140165904, -0.024796298
] %}
exp({{ coefficients | join('e0 + (') }}e0{{ (') / ' ~ degrees) * (coefficients | length - 1) }})
{%- endmacro %}
