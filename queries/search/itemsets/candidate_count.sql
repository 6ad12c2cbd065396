{# How many pairs of siblings there are, and the sum of the counts of the nodes that have a sibling. #}
SELECT coalesce(sum(0.5e0 * siblings * (siblings - 1)), 0), coalesce(sum(n), 0)
FROM (
    SELECT count(*) AS siblings, sum({{ sql.double('n') }}) AS n
    FROM {{ nodes }}
    WHERE NOT is_perfect
    GROUP BY {{ sql.sparse('parent') }}
) AS classes
WHERE siblings > 1
