{# One row per rule that has an ancestor rule: what the nearest one predicts, and the greater of its two errors, each
   as a share of what was expected. #}
WITH predicted AS (
    SELECT
        general.pattern,
        whole.n * general.share AS expected_n,
        whole.n * general.consequent_share / nullif(antecedents.n, 0) AS expected_confidence
    FROM {{ general }} AS general
    JOIN {{ counts }} AS whole ON whole.items = general.items
    JOIN {{ counts }} AS antecedents ON antecedents.items = general.antecedent
), compared AS (
    SELECT
        rules.pattern,
        predicted.expected_n / nullif(rules.n_total, 0) AS expected_support,
        predicted.expected_confidence,
        greatest(
            abs(rules.n / nullif(predicted.expected_n, 0) - 1),
            abs(rules.n / nullif(rules.n_antecedent * predicted.expected_confidence, 0) - 1)
        ) AS error
    FROM predicted
    JOIN {{ rules }} AS rules ON rules.pattern = predicted.pattern
)
SELECT pattern, expected_support, expected_confidence, error
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY pattern ORDER BY error ASC NULLS LAST, expected_support ASC NULLS LAST, expected_confidence ASC NULLS LAST
    ) AS standing
    FROM compared
) AS ranked
WHERE standing = 1
