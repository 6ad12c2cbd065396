{# One row per basket and needed pair in it, under the pair's parent. #}
{% from 'search/pairs/instances.sql' import instances, offset %}
SELECT needed.parent AS node, instances.basket, needed.slot
FROM (
    SELECT basket, first_pair + sibling AS pair
    FROM {{ instances(baskets, anchors, {'basket': 'place', 'first_pair': offset('parent', stride)}, has_lanes) }} AS instances
) AS instances
JOIN {{ sql.lookup(needed, 'pair', 'parent', 'slot') }} AS needed ON needed.pair = instances.pair
