{# One row per root and basket. `remaining` is the root's share of this basket and all the longer ones, and
   `needed` is the least support, with room for rounding. #}
SELECT
    CAST(roots.id AS INTEGER) AS root,
    roots.parent AS class,
    shares.basket,
    share,
    sum(share) OVER (PARTITION BY roots.id ORDER BY sizes.size DESC, shares.basket DESC ROWS UNBOUNDED PRECEDING)
        AS remaining,
    {{ sql.double('thresholds.min_n') }} / {{ whole }} - 1e-9 AS needed
FROM {{ shares }} AS shares
JOIN {{ roots }} AS roots ON roots.item = shares.item
JOIN {{ thresholds }} AS thresholds ON thresholds.part = roots.part
JOIN (SELECT basket, count(*) AS size FROM {{ shares }} GROUP BY basket) AS sizes ON sizes.basket = shares.basket
WHERE sizes.size > 1
