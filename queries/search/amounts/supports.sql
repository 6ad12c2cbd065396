{# One row per given set, with its support in parts of `whole`. #}
WITH held AS (
    SELECT id, min(share) AS share
    FROM (
        SELECT rowid AS id, {{ sql.length('items') }} AS size, {{ sql.unnest('items') }} AS item FROM {{ wanted }}
    ) AS members
    JOIN {{ shares }} AS shares ON shares.item = members.item
    GROUP BY id, basket
    HAVING count(*) = min(size)
)
SELECT wanted.items, CAST(floor(coalesce(sums.support, 0) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ wanted }} AS wanted
LEFT JOIN (SELECT id, sum(share) AS support FROM held GROUP BY id) AS sums ON sums.id = wanted.rowid
