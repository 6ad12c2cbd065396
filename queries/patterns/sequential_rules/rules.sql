{# One row per sequential rule, with the counts of its sides. #}
SELECT
    splits.part,
    splits.steps AS elements_coded,
    {{ coding.members('splits.steps') }} AS items_coded,
    splits.antecedent AS antecedent_coded,
    splits.consequent AS consequent_coded,
    splits.antecedent_size,
    splits.size,
    splits.length,
    splits.n,
    antecedents.n AS n_antecedent,
    consequents.n AS n_consequent
FROM {{ splits }} AS splits
JOIN {{ counts }} AS antecedents ON antecedents.steps = splits.antecedent
JOIN {{ counts }} AS consequents ON consequents.steps = splits.consequent
