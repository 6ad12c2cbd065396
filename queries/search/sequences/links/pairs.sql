{# One row per frequent pattern of two items, which is a link from an item's first event. #}
SELECT parent, item, 0 AS joins, sum(n) AS n
FROM (
    SELECT
        CAST(source % {{ stride }} AS INTEGER) AS parent,
        CAST(target % {{ stride }} AS INTEGER) AS item,
        {% for word in range(words) %}{{ ' + ' if word }}{{ sql.popcount('w%d' % word) }}{% endfor %} AS n
    FROM {{ links }}
    WHERE {{ sql.quotient('source', stride) }} % {{ longest }} = 0
) AS firsts
GROUP BY parent, item
HAVING sum(n) >= {{ least_n }}
