{# One row per pair, with its count. #}
SELECT pair AS id, min(parent) AS parent, min(sibling) AS sibling, count(*) AS n
FROM {{ instances }} AS instances
GROUP BY pair
