{# The rows of counts.sql. PostgreSQL is several times faster at a small hash table for each parent, filled from
   the baskets' row addresses, than at one large one. #}
WITH holders AS (
    SELECT parent, array_agg(address) AS addresses
{% if anchors %}
    FROM (
        SELECT baskets.ctid AS address, anchors.parent
        FROM {{ anchors }} AS anchors
        JOIN {{ baskets }} AS baskets
            ON baskets.basket = anchors.basket{{ ' AND baskets.class = anchors.class' if has_lanes }}
    ) AS anchored
{% else %}
    FROM (SELECT ctid AS address, unnest(roots) AS parent FROM {{ baskets }}) AS anchored
{% endif %}
    WHERE parent % {{ rounds.count }} = {{ round }}
    GROUP BY parent
)
SELECT CAST(parent AS BIGINT) AS parent, CAST(sibling AS BIGINT) AS sibling, n
FROM holders
CROSS JOIN LATERAL (
    SELECT sibling, count(*) AS n
    FROM (SELECT unnest(roots) AS sibling FROM {{ baskets }} WHERE ctid = ANY(addresses)) AS partners
    WHERE sibling > parent
    GROUP BY sibling
    HAVING count(*) >= {{ least_n }}
) AS counts
