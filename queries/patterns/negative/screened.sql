{# One row per pair of sides that the first block of baskets doesn't rule out, with its count `n` so far. #}
WITH firsts AS (
    SELECT
{% for index in range(words) %}
        coalesce(bits.b{{ index }}, 0) AS b{{ index }},
{% endfor %}
        sides.side, part, size, {{ sql.double('n') }} AS n, n_total
    FROM {{ sides }} AS sides
    LEFT JOIN {{ bits }} AS bits ON bits.side = sides.side AND bits.block = 0
)
SELECT side, other, n, allowance
FROM (
    SELECT
        a.side,
        b.side AS other,
        CAST({% for index in range(words) %}{{ '\n            + ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}{% endfor %} AS BIGINT) AS n,
        {{ allowance }} AS allowance
    FROM firsts AS a
    JOIN firsts AS b ON b.part = a.part AND b.side > a.side
    WHERE a.side % {{ batches }} = {{ batch }}{{ ' AND a.size + b.size <= %d' % max_size if max_size is not none }}
) AS pairs
WHERE n <= allowance
