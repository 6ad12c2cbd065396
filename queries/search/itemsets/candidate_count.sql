{# How many pairs of siblings there are, in all and in one class, and the sum of n over the nodes that have one. #}
SELECT coalesce(sum(pairs), 0), coalesce(max(pairs), 0), coalesce(sum(n), 0)
FROM (
    SELECT {{ sql.double('count(*)') }} * (count(*) - 1) / 2 AS pairs, sum({{ sql.double('n') }}) AS n
    FROM {{ nodes }}
    WHERE NOT is_perfect
    GROUP BY {{ sql.sparse('parent') }}
) AS classes
WHERE pairs > 0
