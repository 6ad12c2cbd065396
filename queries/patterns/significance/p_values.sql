{# One row per pattern. Its p-value is rounded to 11 digits, so that a chance of 1 in 20 meets 0.05 exactly. #}
{% from 'patterns/significance/rounding.sql' import significant %}
SELECT
    cells.pattern,
    coalesce({{ significant('p', 11) }}, 1) AS p_value
FROM {{ cells }} AS cells
LEFT JOIN (
    SELECT a, b, c, d, least({{ '2 * ' if is_two_sided }}CASE WHEN is_above THEN chance ELSE 1 - chance END, 1) AS p
    FROM {{ tails }} AS tails
    JOIN {{ sums }} AS sums ON sums.id = tails.id
) AS tested ON tested.a = cells.a AND tested.b = cells.b AND tested.c = cells.c AND tested.d = cells.d
