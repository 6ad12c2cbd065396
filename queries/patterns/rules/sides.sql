{# The sides that need a count, as lists. #}
SELECT {{ coding.members('antecedent') }} AS items FROM {{ splits }} AS splits
{% if with_consequents %}
UNION ALL
SELECT {{ coding.members('consequent') }} AS items FROM {{ splits }} AS splits
{% endif %}
