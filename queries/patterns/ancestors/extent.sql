{# The most items in a rule, and the ways to replace items of all rules by ancestors. #}
SELECT coalesce(max(size), 1) AS size, coalesce(sum(ways - 1), 0) AS volume
FROM (
    SELECT count(*) AS size, round(exp(sum(ln(options.ways)))) AS ways
    FROM {{ sql.members(rules, 'pattern', 'items') }} AS members
    JOIN (SELECT item, {{ sql.double('count(*)') }} AS ways FROM {{ choices }} GROUP BY item) AS options
        ON options.item = members.member
    GROUP BY members.pattern
) AS counted
