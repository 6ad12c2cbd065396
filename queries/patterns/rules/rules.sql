{# One row per split that is confident enough, with the counts of its sides. The limit only lets max_patterns
   refuse an explosion early. #}
SELECT
    splits.part,
    splits.items,
    splits.size,
    splits.antecedent,
    splits.consequent,
    splits.moved AS last_moved,
    splits.n,
    antecedents.n AS n_antecedent,
    {{ 'consequents.n' if shorter else 'splits.n_moved' }} AS n_consequent
FROM {{ splits }} AS splits
JOIN {{ counts }} AS antecedents ON antecedents.items = splits.antecedent
{% if shorter %}
JOIN {{ counts }} AS consequents ON consequents.items = splits.consequent
{% endif %}
{% if min_confidence %}
WHERE splits.n >= {{ '%.17e' % (min_confidence * 0.999999) }} * antecedents.n
{% endif %}
{% if may_explode %}
LIMIT {{ most }}
{% endif %}
