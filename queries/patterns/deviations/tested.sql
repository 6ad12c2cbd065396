{# The statistics, with the two-sided normal tail of z. Few engines have erfc, so it is a sum over
   (node, weight) `terms`, which keeps its relative accuracy down to the smallest double. #}
{% set pi = 3.141592653589793 %}
SELECT
    tested.*,
    CASE
        WHEN z <= 1e-16 THEN 1
        WHEN z > 38 THEN 0
        WHEN z IS NOT NULL THEN least(1, exp(-z * z / 2) * (z * {{ '%.17e' % (2 ** 0.5 * step / pi) }} * (
{% for node, weight in terms %}
            {{ '+ ' if not loop.first }}{{ '%.17e' % weight }} / ({{ '%.17e' % node }} + z * z / 2)
{% endfor %}
        )) + CASE WHEN z < {{ '%.17e' % (2 ** 0.5 * pi / step) }} THEN 2 / (1 + exp(z * {{ '%.17e' % (2 ** 0.5 * pi / step) }})) ELSE 0 END)
    END AS p_value
FROM {{ statistics }} AS tested
