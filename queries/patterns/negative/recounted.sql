{# The pairs that are still within their allowance when the blocks from `first` to `last` are counted too. #}
WITH blocks AS (
    SELECT * FROM {{ bits }} WHERE block >= {{ first }}{{ ' AND block <= %d' % last if last }}
),
shared AS (
    SELECT
        pairs.side,
        {{ sql.sparse('pairs.other') }} AS other,
        CAST(sum(
{% for index in range(words) %}
            {{ '+ ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}
{% endfor %}
        ) AS BIGINT) AS n
    FROM {{ pairs }} AS pairs
    JOIN blocks AS a ON a.side = pairs.side
    JOIN blocks AS b ON b.side = pairs.other AND b.block = a.block
    GROUP BY pairs.side, {{ sql.sparse('pairs.other') }}
)
SELECT pairs.side, pairs.other, pairs.n + coalesce(shared.n, 0) AS n, allowance
FROM {{ pairs }} AS pairs
LEFT JOIN shared ON shared.side = pairs.side AND shared.other = pairs.other
WHERE pairs.n + coalesce(shared.n, 0) <= allowance
