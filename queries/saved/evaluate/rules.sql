{# One row per given two-sided pattern, with its counts. #}
SELECT
    given.part,
    given.items AS items_coded,
    given.antecedent AS antecedent_coded,
    given.consequent AS consequent_coded,
    CAST({{ sql.length('given.items') }} AS INTEGER) AS size,
    wholes.n,
    antecedents.n AS n_antecedent,
    consequents.n AS n_consequent
FROM {{ given }} AS given
JOIN {{ counts }} AS wholes ON wholes.items = given.items
JOIN {{ counts }} AS antecedents ON antecedents.items = given.antecedent
JOIN {{ counts }} AS consequents ON consequents.items = given.consequent
