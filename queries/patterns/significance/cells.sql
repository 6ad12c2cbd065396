{# One row per pattern: a 2x2 table whose upper tail in `a` is the one wanted. A lower tail is the upper one of
   the table with its columns swapped. b and c are sorted, so that a rule and its reverse share a table. #}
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
