{# One row per pair and basket that holds it, with the lesser of the two shares. #}
SELECT pairs.id AS node, a.basket, least(a.share, b.share) AS share
FROM {{ pairs }} AS pairs
JOIN {{ shares }} AS a ON a.root = pairs.parent
JOIN {{ shares }} AS b ON b.root = pairs.sibling AND b.basket = a.basket
