{# One row per partition, with the number of its rules or, if they weren't listed, its bound. #}
SELECT bounds.part, coalesce(listed.tests, bounds.tests) AS tests
FROM {{ bounds }} AS bounds
LEFT JOIN (SELECT part, count(*) AS tests FROM {{ rules }} AS rules GROUP BY part) AS listed ON listed.part = bounds.part
