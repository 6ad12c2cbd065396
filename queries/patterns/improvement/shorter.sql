{# The rules with `length` items in the antecedent that some given rule must be compared with. #}
{% set columns = 'consequent' %}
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
    FROM ({% include 'patterns/improvement/removals.sql' %}) AS removals
) AS rules
