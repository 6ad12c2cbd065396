{# One row per sequence that is a side of some rule. #}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, steps
FROM (
    SELECT antecedent AS steps FROM {{ splits }}
    UNION
    SELECT consequent AS steps FROM {{ splits }}
) AS sides
