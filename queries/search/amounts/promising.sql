{# The pairs that may be frequent. The baskets that the first pass misses for a pair all lie in the longer of
   its two roots' tails, so they add no more than that tail holds. #}
WITH seen AS (
    SELECT CAST(a.root AS BIGINT) * {{ stride }} + b.root AS pair, sum(least(a.share, b.share)) AS support
    FROM {{ sql.spread(heads, '*') }} AS a
    JOIN {{ heads }} AS b ON b.basket = a.basket AND b.class = a.class
    WHERE b.root > a.root AND a.baskets >= b.least_partner AND b.baskets >= a.least_partner
{% if batches > 1 %}
        AND a.root % {{ batches }} = {{ batch }}
{% endif %}
    GROUP BY 1
    HAVING sum(least(a.share, b.share)) >= (SELECT (1 - {{ unseen }}) * min(needed) FROM {{ shares }})
),
tails AS (
    SELECT root, min(needed) AS needed, max(CASE WHEN remaining < {{ unseen }} * needed THEN remaining ELSE 0 END) AS tail
    FROM {{ shares }}
    GROUP BY root
)
SELECT pair AS id, a.root AS parent, b.root AS sibling
FROM seen
JOIN tails AS a ON a.root = {{ sql.quotient('pair', stride) }}
JOIN tails AS b ON b.root = pair % {{ stride }}
WHERE support + greatest(a.tail, b.tail) >= a.needed
