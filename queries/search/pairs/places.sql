{# The anchors of the pairs `needed`. `place` numbers each parent's baskets from 0. #}
SELECT
    basket,
{% if has_lanes %}
    roots.class,
{% endif %}
    roots.parent,
    CAST({{ sql.place_among('roots.parent', 'basket', anchors.rows) }} AS INTEGER) AS place
FROM {{ anchors }} AS anchors
JOIN (
    SELECT item, parent AS class, CAST(id AS INTEGER) AS parent
    FROM {{ roots }}
    WHERE id IN (SELECT parent FROM {{ needed }})
) AS roots ON roots.item = anchors.item
