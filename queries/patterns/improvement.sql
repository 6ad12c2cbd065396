{# How much more confident a rule is than every rule with a part of its antecedent (Bayardo, Agrawal and Gunopulos, 1999).

   The shorter rules are listed a level at a time, from the longest antecedents down, and counted. The best confidence
   is then handed back up, so that rules share the work on the parts that they have in common.

       a, b => c has confidence 0.9. a => c has 0.7, b => c has 0.8, and c alone has support 0.5. It improves by 0.1. #}

{# One row per rule and item of its antecedent: its `columns`, and the `shorter` antecedent that lacks the item. #}
{% macro _removals(rules, columns) -%}
(
    SELECT {{ columns }}, {{ sql.filter('antecedent', 'member <> removed') }} AS shorter
    FROM (SELECT rules.*, {{ sql.unnest('antecedent') }} AS removed FROM {{ rules }} AS rules) AS removals
)
{%- endmacro %}

{# One row per rule, with its sides as lists. #}
{% macro rules(patterns, coding) %}
SELECT
    pattern,
    {{ coding.members('antecedent_coded') }} AS antecedent,
    {{ coding.members('consequent_coded') }} AS consequent
FROM {{ patterns }}
{% endmacro %}

{# The most items in any antecedent. #}
{% macro longest(rules) %}
SELECT coalesce(max({{ sql.length('antecedent') }}), 1) FROM {{ rules }} AS rules
{% endmacro %}

{# The rules with `length` items in the antecedent that some given rule must be compared with. #}
{% macro shorter_rules(given, longer, length) %}
{% set rules %}(
    SELECT antecedent, consequent FROM {{ given }} AS given WHERE {{ sql.length('antecedent') }} = {{ length + 1 }}
{% if longer %}
    UNION ALL
    SELECT antecedent, consequent FROM {{ longer }}
{% endif %}
){% endset %}
SELECT antecedent, consequent, {{ sql.sort(sql.concat('antecedent', 'consequent')) }} AS items
FROM (
    SELECT DISTINCT shorter AS antecedent, consequent
    FROM {{ _removals(rules, 'consequent') }} AS removals
) AS rules
{% endmacro %}

{# The sets whose counts give the shorter rules' confidences. #}
{% macro sets_to_count(levels) %}
{% for rules in levels %}
{{ 'UNION ALL' if not loop.first }}
SELECT antecedent AS items FROM {{ rules }}
UNION ALL
SELECT items FROM {{ rules }}
{% endfor %}
{% endmacro %}

{# One row per rule of a level. `best` is its confidence or, if that is higher, the best of a rule in the level `below`. #}
{% macro best_confidences(rules, counts, below) %}
WITH own AS (
    SELECT
        rules.antecedent,
        rules.consequent,
        antecedents.n AS n_antecedent,
        {{ sql.double('wholes.n') }} / nullif(antecedents.n, 0) AS confidence
    FROM {{ rules }} AS rules
    JOIN {{ counts }} AS wholes ON wholes.items = rules.items
    JOIN {{ counts }} AS antecedents ON antecedents.items = rules.antecedent
)
{% if below %}
SELECT own.*, greatest(own.confidence, inherited.best) AS best
FROM own
JOIN (
    SELECT removals.antecedent, removals.consequent, max(below.best) AS best
    FROM {{ _removals(rules, 'antecedent, consequent') }} AS removals
    JOIN {{ below }} AS below ON below.antecedent = removals.shorter AND below.consequent = removals.consequent
    GROUP BY removals.antecedent, removals.consequent
) AS inherited ON inherited.antecedent = own.antecedent AND inherited.consequent = own.consequent
{% else %}
SELECT own.*, confidence AS best FROM own
{% endif %}
{% endmacro %}

{# One row per rule: its confidence less that of its best rival, the rule with no antecedent among them. The
   rival's is turned back into a fraction, so that the difference is one division and exact at ties. #}
{% macro improvement(patterns, rules, levels) %}
WITH shorter_rules AS (
{% for level in levels %}
    {{ 'UNION ALL ' if not loop.first }}SELECT * FROM {{ level }}
{% endfor %}
),
rivals AS (
    SELECT removals.pattern, max(shorter_rules.best) AS best
    FROM {{ _removals(rules, 'pattern, consequent') }} AS removals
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
{% endmacro %}
