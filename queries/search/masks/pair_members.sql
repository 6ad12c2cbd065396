{# One row per basket and needed pair in it, under the pair's parent. #}
{% from 'search/pairs/instances.sql' import first_pair, instances with context %}
SELECT needed.parent AS node, numbered.place AS basket, needed.slot
FROM (
    SELECT first_pair + sibling AS pair, place
    FROM {% call instances(['first_pair', 'place']) %}{{ first_pair('parent') }} AS first_pair, place{% endcall %}
) AS numbered
JOIN {{ sql.lookup(needed, 'pair', 'parent', 'slot') }} AS needed ON needed.pair = numbered.pair
