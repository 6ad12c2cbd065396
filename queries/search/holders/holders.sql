{# One row per pattern and basket that holds it. Most words have few bits, which are peeled off one by one.
   Only the fuller ones are compared with all of their 63 baskets. #}
{% set peeled = 4 %}
{% for turn in range(peeled) %}
SELECT sparse.pattern, baskets.basket, baskets.size AS basket_size
FROM (
    {% for _ in range(turn) %}
    SELECT pattern, word, bits & (bits - 1) AS bits FROM (
    {% endfor %}
    SELECT pattern, word, bits FROM {{ shared }} WHERE {{ sql.popcount('bits') }} BETWEEN {{ turn + 1 }} AND {{ peeled }}
    {% for _ in range(turn) %}
    ) AS fuller
    {% endfor %}
) AS sparse
JOIN {{ baskets }} AS baskets ON baskets.place = sparse.word * 63 + {{ sql.popcount('(bits & -bits) - 1') }}
UNION ALL
{% endfor %}
SELECT shared.pattern, baskets.basket, baskets.size AS basket_size
FROM {{ sql.spread(shared, '*') }} AS shared
JOIN (
    SELECT basket, size, {{ sql.quotient('place', 63) }} AS word, {{ sql.bit('place % 63') }} AS one_bit FROM {{ baskets }}
) AS baskets ON baskets.word = shared.word
WHERE {{ sql.popcount('shared.bits') }} > {{ peeled }} AND (shared.bits & baskets.one_bit) <> 0
