{# One row per basket and root that may start a pair in it. `place` numbers each root's baskets from 0. #}
SELECT
    basket,
{% if has_lanes %}
    class,
{% endif %}
    CAST(root AS INTEGER) AS root,
    CAST({{ sql.place_among('root', 'basket', rows) }} AS INTEGER) AS place
FROM {{ starts }} AS starts
