{# One row per side and block of baskets, with a bit for each basket that holds all its items. #}
SELECT
{% for index in range(words) %}
    bit_and(b{{ index }}) AS b{{ index }},
{% endfor %}
    side,
    block
FROM (SELECT side, size, {{ sql.unnest('items') }} AS item FROM {{ sides }}) AS members
JOIN {{ item_bits }} AS item_bits ON item_bits.item = members.item
GROUP BY side, block
HAVING count(*) = min(size) AND ({% for index in range(words) %}{{ ' | ' if index }}bit_and(b{{ index }}){% endfor %}) <> 0
