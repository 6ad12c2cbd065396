{# One row per promising pair and basket that holds it, with the lesser of the two shares. #}
SELECT promising.pair AS node, a.basket, least(a.share, b.share) AS share
FROM {{ promising }} AS promising
JOIN {{ shares }} AS a ON a.root = promising.parent
JOIN {{ shares }} AS b ON b.root = promising.sibling AND b.basket = a.basket
