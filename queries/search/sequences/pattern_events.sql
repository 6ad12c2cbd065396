{# The patterns as data: one row per item of each, with its element's position as the time. #}
SELECT
    pattern AS basket,
    member % {{ JOINS }} AS item,
    count(CASE WHEN member < {{ JOINS }} THEN 1 END) OVER (PARTITION BY pattern ORDER BY place ASC) AS time
FROM {{ sql.members(patterns, 'pattern', 'steps') }} AS members
