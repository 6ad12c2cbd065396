{# One row per rule of a level. `best` is its confidence or, if that is higher, the best of a shorter rule. #}
{% set columns = 'antecedent, consequent' %}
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
    FROM ({% include 'patterns/improvement/removals.sql' %}) AS removals
    JOIN {{ below }} AS below ON below.antecedent = removals.shorter AND below.consequent = removals.consequent
    GROUP BY removals.antecedent, removals.consequent
) AS inherited ON inherited.antecedent = own.antecedent AND inherited.consequent = own.consequent
{% else %}
SELECT own.*, confidence AS best FROM own
{% endif %}
