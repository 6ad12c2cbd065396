{# One row per node `needed` and basket that holds it, with its least share. #}
SELECT needed.id AS node, a.basket, least(a.share, b.share) AS share
FROM {{ data }} AS a
JOIN {{ needed }} AS needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.basket = a.basket
