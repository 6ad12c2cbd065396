{# One row per table, with the hypergeometric chance of at least its `a`. The terms are summed in runs. A run's
   first term is in Loader's saddle-point form, which stays accurate at any count, and the rest follow by ratios. #}
{% set run = 16 %}
{% macro remainder(k) -%}
{# ln(k!) - (k ln k - k) #}
CASE
            WHEN {{ k }} >= {{ small_remainders | length }} THEN ln(6.283185307179586e0 * {{ k }}) / 2
                + (1 - (1 - (1 - 0.75e0 / ({{ k }} * {{ k }})) / (3.5e0 * {{ k }} * {{ k }})) / (30 * {{ k }} * {{ k }})) / (12 * {{ k }})
            ELSE {{ sql.element(sql.list(small_remainders | map('string') | join('e0, ') ~ 'e0'), 'CAST(%s AS INTEGER) + 1' % k) }}
        END
{%- endmacro %}
WITH sized AS (
    SELECT
        id, tail_a, tail_b, tail_c, tail_d,
        tail_a + tail_b AS x,
        tail_a + tail_c AS y,
        tail_c + tail_d AS not_x,
        tail_b + tail_d AS not_y,
        tail_a + tail_b + tail_c + tail_d AS t,
        {# Later terms add under exp(-32) of the sum: they fall faster than the first ratio, and as a bell does. #}
        least(
            tail_b,
            tail_c,
            32 / greatest(ln((tail_a + 1) * (tail_d + 1) / greatest(tail_b * tail_c, 1)), 1e-9),
            25 + 8 / sqrt(1 / (tail_a + 1) + 1 / (tail_b + 1) + 1 / (tail_c + 1) + 1 / (tail_d + 1))
        ) AS last_term
    FROM {{ tails }}
),
runs AS (
    SELECT
        sized.*,
{% for margin in ['x', 'y', 'not_x', 'not_y'] %}
        {{ '+ ' if not loop.first }}{{ remainder(margin) }}
{% endfor %}
        - {{ remainder('t') }} AS margins,
        {{ sql.series(0, 'CAST(floor(last_term / %d) AS INTEGER)' % run) }} AS run
    FROM sized
),
starts AS (
    SELECT
        id, x, y, not_x, not_y, t, margins,
        tail_a + run * {{ run }} AS a,
        tail_b - run * {{ run }} AS b,
        tail_c - run * {{ run }} AS c,
        tail_d + run * {{ run }} AS d
    FROM runs
),
terms AS (
    SELECT
        id,
        margins
{% for cell, margins in {'a': 'x * y', 'b': 'x * not_y', 'c': 'not_x * y', 'd': 'not_x * not_y'}.items() %}
    {% set ratio = '(%s * t / (%s))' % (cell, margins) %}
        - {{ margins }} / t * ({{ ratio }} * ln(greatest({{ ratio }}, 1e-300)) - ({{ ratio }} - 1))
        - {{ remainder(cell) }}
{% endfor %}
        AS log_first,
{% for step in range(run - 1) %}
        (1 + (b - {{ step }}) * (c - {{ step }}) / ((a + {{ step + 1 }}) * (d + {{ step + 1 }})) *
{% endfor %}
        1{{ ')' * (run - 1) }} AS multiple
    FROM starts
)
SELECT id, sum(CASE WHEN log_first > -740 THEN exp(log_first) * multiple ELSE 0 END) AS chance
FROM terms
GROUP BY id
