{# The patterns of a search that ran backwards in time, with their elements in the right order. #}
SELECT part, {{ sql.collect_in_order('member', 'place - element * CAST(size AS BIGINT)') }} AS steps, size, length, n
FROM (
    SELECT
        members.*,
        count(CASE WHEN member < {{ JOINS }} THEN 1 END) OVER (PARTITION BY backwards ORDER BY place ASC) AS element
    FROM {{ sql.members(patterns, 'part, steps AS backwards, size, length, n', 'steps') }} AS members
) AS placed
GROUP BY part, backwards, size, length, n
