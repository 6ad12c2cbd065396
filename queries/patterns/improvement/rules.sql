{# The rules, with their sides as lists. #}
SELECT
    pattern,
    {{ codings.antecedent.members('antecedent_coded') }} AS antecedent,
    {{ codings.consequent.members('consequent_coded') }} AS consequent
FROM {{ patterns }}
