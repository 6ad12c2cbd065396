{# How much more confident a rule is than every rule with a part of its antecedent (Bayardo, Agrawal and Gunopulos, 1999).

   The shorter rules are listed a level at a time, from the longest antecedents down. The best confidence is then handed
   back up, so that rules share the work on the parts that they have in common. Sides are numbered first, so all of
   that is joins on integers.

       a, b => c has confidence 0.9. a => c has 0.7, b => c has 0.8, and c alone has support 0.5. It improves by 0.1. #}

{% macro _number() %}CAST(row_number() OVER ({{ sql.any_order }}) AS INTEGER){% endmacro %}

{# A rule's key, from the numbers of its sides. Every consequent's is below `stride`. #}
{% macro _key(antecedent, consequent, stride) %}CAST({{ antecedent }} AS BIGINT) * {{ stride }} + {{ consequent }}{% endmacro %}

{# The same, to group by. #}
{% macro _dense(key, antecedents, stride) %}{{ sql.dense(key, antecedents.rows and (antecedents.rows + 1) * stride) }}{% endmacro %}

{# One row per antecedent and item of it: its id, and the `items` of the antecedent without that one. #}
{% macro _removals(antecedents, coding) -%}
(
    SELECT id, {{ coding.without('items', 'removed') }} AS items
    FROM (SELECT id, items, {{ sql.unnest(coding.members('items')) }} AS removed FROM {{ antecedents }}) AS removals
)
{%- endmacro %}

{# The most items in any antecedent. #}
{% macro longest(patterns, coding) %}
SELECT coalesce(max({{ coding.size('antecedent_coded') }}), 1) FROM {{ patterns }}
{% endmacro %}

{# One row per consequent: id, items. #}
{% macro consequents(patterns) %}
SELECT {{ _number() }} AS id, consequent_coded AS items FROM {{ patterns }} GROUP BY consequent_coded
{% endmacro %}

{# One row per antecedent of this `length` that a pattern has, or that is part of a `longer` one: id, items. #}
{% macro antecedents(patterns, longer, length, coding) %}
SELECT {{ _number() }} AS id, items
FROM (
    SELECT antecedent_coded AS items FROM {{ patterns }} WHERE {{ coding.size('antecedent_coded') }} = {{ length }}
{% if longer %}
    UNION ALL
    SELECT items FROM {{ _removals(longer, coding) }} AS removals
{% endif %}
) AS antecedents
GROUP BY items
{% endmacro %}

{# One row per `longer` antecedent and antecedent that lacks one of its items: id, shorter. #}
{% macro links(longer, antecedents, coding) %}
SELECT removals.id, antecedents.id AS shorter
FROM {{ _removals(longer, coding) }} AS removals
JOIN {{ antecedents }} AS antecedents ON antecedents.items = removals.items
{% endmacro %}

{# One row per pattern with one of these antecedents, and the numbers of its sides. #}
{% macro given(patterns, antecedents, consequents, stride, length, coding) %}
SELECT
    pattern,
    {{ _key('antecedents.id', 'consequents.id', stride) }} AS rule_key,
    antecedents.id AS antecedent,
    consequents.id AS consequent,
    n,
    n_antecedent,
    n_consequent,
    n_total
FROM {{ patterns }} AS patterns
JOIN {{ antecedents }} AS antecedents ON antecedents.items = patterns.antecedent_coded
JOIN {{ consequents }} AS consequents ON consequents.items = patterns.consequent_coded
WHERE {{ coding.size('antecedent_coded') }} = {{ length }}
{% endmacro %}

{# One row per rule of a level that isn't `given`, but that one of the `longer` rules must be compared with. #}
{% macro rivals(longer, links, given, antecedents, stride) %}
{% set key = _dense(_key('links.shorter', 'rules.consequent', stride), antecedents, stride) %}
SELECT
    rule_key,
    CAST({{ sql.quotient('rule_key', stride) }} AS INTEGER) AS antecedent,
    CAST(rule_key % {{ stride }} AS INTEGER) AS consequent
FROM (
    SELECT CAST({{ key }} AS BIGINT) AS rule_key
    FROM (
{% for rules in longer %}
        {{ 'UNION ALL ' if not loop.first }}SELECT antecedent, consequent FROM {{ rules }}
{% endfor %}
    ) AS rules
    JOIN {{ links }} AS links ON links.id = rules.antecedent
    GROUP BY {{ key }}
) AS rivals
WHERE NOT EXISTS (SELECT 1 FROM {{ given }} AS given WHERE given.rule_key = rivals.rule_key)
{% endmacro %}

{# One row per rival, with the two sets whose counts give its confidence. #}
{% macro rival_sets(rivals, antecedents, consequents, coding) %}
SELECT
    rivals.*,
    antecedents.items AS antecedent_items,
    {{ coding.canonical(coding.union('antecedents.items', 'consequents.items')) }} AS items
FROM {{ rivals }} AS rivals
JOIN {{ antecedents }} AS antecedents ON antecedents.id = rivals.antecedent
JOIN {{ consequents }} AS consequents ON consequents.id = rivals.consequent
{% endmacro %}

{# One row per set of the rivals that isn't `counted` yet, as a list. #}
{% macro uncounted(rivals, counted, coding) %}
SELECT {{ coding.members('items') }} AS items
FROM (
{% for level in rivals %}
    {{ 'UNION ' if not loop.first }}SELECT antecedent_items AS items FROM {{ level }} UNION SELECT items FROM {{ level }}
{% endfor %}
) AS wanted
{% if counted %}
WHERE NOT EXISTS (SELECT 1 FROM {{ counted }} AS counted WHERE counted.items = wanted.items)
{% endif %}
{% endmacro %}

{# One row per rule of a level. `rival` is the best confidence with any part of its antecedent but none, and `best`
   takes in its own. #}
{% macro best_confidences(given, rivals, counts, links, below, antecedents, stride) %}
WITH rules AS (
    SELECT rule_key, antecedent, consequent, n_antecedent, {{ sql.double('n') }} / nullif(n_antecedent, 0) AS confidence
    FROM (
        SELECT DISTINCT rule_key, antecedent, consequent, n, n_antecedent FROM {{ given }}
{% if rivals %}
        UNION ALL
        SELECT rivals.rule_key, rivals.antecedent, rivals.consequent, wholes.n, antecedents.n
        FROM {{ rivals }} AS rivals
        JOIN {{ counts }} AS wholes ON wholes.items = rivals.items
        JOIN {{ counts }} AS antecedents ON antecedents.items = rivals.antecedent_items
{% endif %}
    ) AS counted
)
{% if below %}
{% set key = _dense('rule_key', antecedents, stride) %}
SELECT rules.rule_key, n_antecedent, confidence, rival, greatest(confidence, rival) AS best
FROM rules
JOIN (
    SELECT CAST({{ key }} AS BIGINT) AS rule_key, max(best) AS rival
    FROM (
        SELECT rule_key, {{ _key('links.shorter', 'rules.consequent', stride) }} AS shorter_key
        FROM rules
        JOIN {{ links }} AS links ON links.id = rules.antecedent
    ) AS parts
    JOIN (SELECT rule_key AS shorter_key, best FROM {{ below }}) AS below ON below.shorter_key = parts.shorter_key
    GROUP BY {{ key }}
) AS inherited ON inherited.rule_key = rules.rule_key
{% else %}
SELECT rule_key, n_antecedent, confidence, {{ sql.double('NULL') }} AS rival, confidence AS best FROM rules
{% endif %}
{% endmacro %}

{# One row per pattern: its confidence less that of its best rival, the rule with no antecedent among them. The
   rival's is turned back into a fraction, so that the difference is one division and exact at ties. #}
{% macro improvement(given, best) %}
WITH rivals AS (
{% for level in given %}
    {{ 'UNION ALL' if not loop.first }}
    SELECT given.*, rival
    FROM {{ level }} AS given
    JOIN {{ best[loop.index0] }} AS best ON best.rule_key = given.rule_key
{% endfor %}
),
denominators AS (
    SELECT confidence, {{ sql.double('min(n_antecedent)') }} AS bottom
    FROM (
{% for level in best %}
        {{ 'UNION ALL ' if not loop.first }}SELECT confidence, n_antecedent FROM {{ level }}
{% endfor %}
    ) AS rules
    GROUP BY confidence
),
fractions AS (
{% set wins = 'rival > %s / nullif(n_total, 0)' % sql.double('n_consequent') %}
    SELECT
        pattern,
        n,
        n_antecedent,
        CASE WHEN {{ wins }} THEN floor(rival * bottom + 0.5e0) ELSE n_consequent END AS rival_top,
        CASE WHEN {{ wins }} THEN bottom ELSE n_total END AS rival_bottom
    FROM rivals
    LEFT JOIN denominators ON denominators.confidence = rivals.rival
)
SELECT
    pattern,
    (n * rival_bottom - {{ sql.double('rival_top') }} * n_antecedent) / nullif(n_antecedent * rival_bottom, 0) AS improvement
FROM fractions
{% endmacro %}
