{# One row per set, with its count. #}
SELECT wanted.items, coalesce(found.n, 0) AS n
FROM {{ wanted }} AS wanted
LEFT JOIN {{ found }} AS found ON found.items = wanted.items
