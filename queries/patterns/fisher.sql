{# Fisher's exact test: the chance of a count as high or as low, given the margins of its 2x2 table.

   The cells a, b, c and d count the baskets with both sides, with one or the other alone, and with neither. Many
   patterns have the same table, and each distinct one is summed once.

       Of 6 baskets, 3 hold x, 3 hold y, and 3 hold both. One of the 20 ways to place y does that, so p is 0.05. #}
{% from 'patterns/significance.sql' import significant %}

{# One row per pattern: a table whose upper tail in `a` is the `tail` wanted. A lower tail is the upper one of the table
   with its columns swapped, and 'both' takes the side that n is on. b and c are sorted, so that a rule and its
   reverse share a table. #}
{% macro cells(counts, tail) %}
{% set keeps = {'upper': 'TRUE', 'lower': 'FALSE', 'both': '%s * neither > %s * only_y' % (sql.double('n'), sql.double('only_x'))}[tail] %}
SELECT pattern, a, least(b, c) AS b, greatest(b, c) AS c, d
FROM (
    SELECT
{% for cell, kept, swapped in [('a', 'n', 'only_x'), ('b', 'only_x', 'n'), ('c', 'only_y', 'neither'), ('d', 'neither', 'only_y')] %}
        CASE WHEN {{ keeps }} THEN {{ kept }} ELSE {{ swapped }} END AS {{ cell }},
{% endfor %}
        pattern
    FROM (
        SELECT
            pattern,
            n,
            n_antecedent - n AS only_x,
            n_consequent - n AS only_y,
            n_total - n_antecedent - n_consequent + n AS neither
        FROM {{ counts }} AS counts
    ) AS counts
) AS oriented
{% endmacro %}

{# One row per distinct table whose p-value is below 1, with the table `tail_*` that its sum starts from.
   Terms must fall, so at or below the mean it is the other tail that is summed. #}
{% macro tails(cells) %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS id,
    a, b, c, d, is_above,
{% for cell, other in {'a': 'b + 1', 'b': 'a - 1', 'c': 'd - 1', 'd': 'c + 1'}.items() %}
    {{ sql.double('CASE WHEN is_above THEN %s ELSE %s END' % (cell, other)) }} AS tail_{{ cell }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
    SELECT a, b, c, d, {{ sql.double('a') }} * d > {{ sql.double('b') }} * c AS is_above
    FROM {{ cells }} AS cells
    WHERE a > 0 AND d > 0
    GROUP BY a, b, c, d
) AS distinct_cells
{% endmacro %}

{# ln(k!) - (k ln k - k), by Stirling's series or, for a small k, from the list. #}
{% macro _remainder(k, small_remainders) -%}
CASE
            WHEN {{ k }} >= {{ small_remainders | length }} THEN ln(6.283185307179586e0 * {{ k }}) / 2
                + (1 - (1 - (1 - 0.75e0 / ({{ k }} * {{ k }})) / (3.5e0 * {{ k }} * {{ k }})) / (30 * {{ k }} * {{ k }})) / (12 * {{ k }})
            ELSE {{ sql.element(sql.list(small_remainders | map('string') | join('e0, ') ~ 'e0'), 'CAST(%s AS INTEGER) + 1' % k) }}
        END
{%- endmacro %}

{# One row per table, with the hypergeometric chance of at least its `a`. The terms are summed in runs. A run's
   first term is in Loader's saddle-point form, which stays accurate at any count, and the rest follow by ratios. #}
{% macro tail_sums(tails, small_remainders) %}
{% set run = 16 %}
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
        {{ '+ ' if not loop.first }}{{ _remainder(margin, small_remainders) }}
{% endfor %}
        - {{ _remainder('t', small_remainders) }} AS margins,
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
        - {{ _remainder(cell, small_remainders) }}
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
{% endmacro %}

{# One row per pattern. Its p-value is rounded to 11 digits, so that a chance of 1 in 20 meets 0.05 exactly. #}
{% macro p_values(cells, tails, sums, is_two_sided) %}
SELECT
    cells.pattern,
    coalesce({{ significant('p', 11) }}, 1) AS p_value
FROM {{ cells }} AS cells
LEFT JOIN (
    SELECT a, b, c, d, least({{ '2 * ' if is_two_sided }}CASE WHEN is_above THEN chance ELSE 1 - chance END, 1) AS p
    FROM {{ tails }} AS tails
    JOIN {{ sums }} AS sums ON sums.id = tails.id
) AS tested ON tested.a = cells.a AND tested.b = cells.b AND tested.c = cells.c AND tested.d = cells.d
{% endmacro %}
