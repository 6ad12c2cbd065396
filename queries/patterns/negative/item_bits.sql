{# One row per frequent item and block of baskets, with a bit for each basket that holds it. The fullest
   baskets come first, and those with one item, which no pair can share, are left out. #}
WITH held AS (
    SELECT occurrences.basket, occurrences.item, singles.part
    FROM {{ occurrences }} AS occurrences
    JOIN (SELECT part, {{ sql.element('items', 1) }} AS item FROM {{ sides }} WHERE size = 1) AS singles
        ON singles.item = occurrences.item
),
placed AS (
    SELECT basket, row_number() OVER (PARTITION BY part ORDER BY count(*) DESC, basket ASC) - 1 AS place
    FROM held
    GROUP BY part, basket
    HAVING count(*) > 1
),
marked AS (
    SELECT
        basket,
        CAST({{ sql.quotient('place', 63 * words) }} AS INTEGER) AS block,
        place % {{ words }} AS word,
        {{ sql.bit(sql.quotient('place', words) ~ ' % 63') }} AS one_bit
    FROM placed
)
SELECT
{% for index in range(words) %}
    bit_or(CASE WHEN word = {{ index }} THEN one_bit ELSE 0 END) AS b{{ index }},
{% endfor %}
    item,
    {{ sql.sparse('block') }} AS block
FROM held
JOIN marked ON marked.basket = held.basket
GROUP BY item, {{ sql.sparse('block') }}
