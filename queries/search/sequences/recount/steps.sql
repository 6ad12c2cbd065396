{# One row per pattern and item in it. #}
SELECT
    pattern AS given,
    place,
    CAST(member % {{ JOINS }} AS INTEGER) AS item,
    CASE WHEN member < {{ JOINS }} THEN 0 ELSE 1 END AS joins,
    place = size AS is_whole
FROM {{ sql.members(patterns, 'pattern, %s AS size' % sql.length('steps'), 'steps') }} AS members
