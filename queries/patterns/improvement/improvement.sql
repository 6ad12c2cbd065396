{# One row per rule: its confidence less that of its best rival, the rule with no antecedent among them. The
   rival's is turned back into a fraction, so that the difference is one division and exact at ties. #}
{% set columns = 'pattern, consequent' %}
WITH shorter_rules AS (
{% for level in levels %}
    {{ 'UNION ALL ' if not loop.first }}SELECT * FROM {{ level }}
{% endfor %}
),
rivals AS (
    SELECT removals.pattern, max(shorter_rules.best) AS best
    FROM ({% include 'patterns/improvement/removals.sql' %}) AS removals
    JOIN shorter_rules ON shorter_rules.antecedent = removals.shorter AND shorter_rules.consequent = removals.consequent
    GROUP BY removals.pattern
),
denominators AS (
    SELECT confidence, {{ sql.double('min(n_antecedent)') }} AS bottom FROM shorter_rules GROUP BY confidence
),
fractions AS (
{% set wins = 'best > %s / nullif(n_total, 0)' % sql.double('n_consequent') %}
    SELECT
        patterns.pattern,
        n,
        n_antecedent,
        CASE WHEN {{ wins }} THEN floor(best * bottom + 0.5e0) ELSE n_consequent END AS rival_top,
        CASE WHEN {{ wins }} THEN bottom ELSE n_total END AS rival_bottom
    FROM {{ patterns }} AS patterns
    LEFT JOIN rivals ON rivals.pattern = patterns.pattern
    LEFT JOIN denominators ON denominators.confidence = rivals.best
)
SELECT
    pattern,
    (n * rival_bottom - {{ sql.double('rival_top') }} * n_antecedent) / nullif(n_antecedent * rival_bottom, 0) AS improvement
FROM fractions
