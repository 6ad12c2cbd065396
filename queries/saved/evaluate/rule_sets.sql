{# The sets that two-sided patterns need counted. #}
SELECT items FROM {{ given }}
UNION ALL
SELECT antecedent FROM {{ given }}
UNION ALL
SELECT consequent FROM {{ given }}
