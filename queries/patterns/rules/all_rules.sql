{# The rules with consequents of every size. #}
{% for rules in levels %}
{{ 'UNION ALL' if not loop.first }}
SELECT
    part,
    items AS items_coded,
    antecedent AS antecedent_coded,
    consequent AS consequent_coded,
    size,
    n,
    n_antecedent,
    n_consequent
FROM {{ rules }}
{% endfor %}
