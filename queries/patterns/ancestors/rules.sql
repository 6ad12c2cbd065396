{# One row per rule, with its antecedent's items and then its consequent's in one list. #}
{% set antecedent = codings['antecedent'].members('antecedent_coded') %}
SELECT
    pattern,
    {{ sql.concat(antecedent, codings['consequent'].members('consequent_coded')) }} AS items,
    CAST({{ sql.length(antecedent) }} AS INTEGER) AS split,
    size,
    n,
    n_antecedent,
    n_total
FROM {{ patterns }}
