{# The sets that ancestor rules need counted. #}
SELECT items FROM {{ general }}
UNION ALL
SELECT antecedent AS items FROM {{ general }}
