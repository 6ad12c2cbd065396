{# One row per basket and root in it, under the root's class. #}
SELECT roots.parent AS node, occurrences.basket, roots.slot
FROM {{ occurrences }} AS occurrences
JOIN {{ roots }} AS roots ON roots.item = occurrences.item
