{# One row per node that some candidate needs and basket that holds it, with its least share. #}
WITH needed AS (
    SELECT id, parent, sibling
    FROM {{ nodes }}
    WHERE id IN (SELECT parent FROM {{ candidates }} UNION ALL SELECT sibling FROM {{ candidates }})
)
SELECT needed.id AS node, a.basket, least(a.share, b.share) AS share
FROM {{ data }} AS a
JOIN needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.basket = a.basket
