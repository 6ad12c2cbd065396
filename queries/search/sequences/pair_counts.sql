{# One row per candidate of two items, with the count that it has among the pairs. #}
SELECT candidates.pattern, pairs.n
FROM {{ candidates }} AS candidates
JOIN {{ level.extensions }} AS pairs ON pairs.parent = candidates.parent AND pairs.item = candidates.item
