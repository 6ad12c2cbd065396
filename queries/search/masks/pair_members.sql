{# One row per basket and frequent pair in it, under the pair's first item. #}
SELECT nodes.parent AS node, instances.place AS basket, nodes.slot
FROM {{ instances }} AS instances
JOIN {{ nodes }} AS nodes ON nodes.id = instances.pair
