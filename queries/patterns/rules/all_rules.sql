{# The rules with consequents of every size. #}
{% for rules in levels %}
{{ 'UNION ALL' if not loop.first }}
SELECT
    part,
    {{ coding.members('items') }} AS items_coded,
    {{ coding.members('antecedent') }} AS antecedent_coded,
    {{ coding.members('consequent') }} AS consequent_coded,
    size,
    n,
    n_antecedent,
    n_consequent
FROM {{ rules }}
{% endfor %}
