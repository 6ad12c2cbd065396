{# One row per rule and ancestor rule of it. #}
SELECT
    variants.pattern,
    {{ sql.sort('variants.chosen') }} AS items,
    {{ sql.sort(sql.slice('variants.chosen', 1, 'rules.split')) }} AS antecedent,
    variants.share,
    variants.consequent_share
FROM {{ variants }} AS variants
JOIN {{ rules }} AS rules ON rules.pattern = variants.pattern
WHERE variants.replaced > 0
