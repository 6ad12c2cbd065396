{# One row per side and block of baskets, with a bit for each basket that holds all its items. #}
{% set block = sql.sparse('block') %}
SELECT {% for index in range(words) %}b{{ index }}, {% endfor %}side, block
FROM {{ item_bits }} AS item_bits
JOIN (SELECT side, {{ sql.element('items', 1) }} AS item FROM {{ sides }} WHERE size = 1) AS singles
    ON singles.item = item_bits.item
UNION ALL
SELECT {% for index in range(words) %}bit_and(b{{ index }}), {% endfor %}side, {{ block }}
FROM {{ item_bits }} AS item_bits
JOIN (SELECT side, size, {{ sql.unnest('items') }} AS item FROM {{ sides }} WHERE size > 1) AS members
    ON members.item = item_bits.item
GROUP BY side, {{ block }}
HAVING count(*) = min(size) AND ({% for index in range(words) %}{{ ' | ' if index }}bit_and(b{{ index }}){% endfor %}) <> 0
