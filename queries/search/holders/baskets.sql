{# The baskets, numbered from 0 without gaps. #}
SELECT basket, row_number() OVER (ORDER BY basket ASC) - 1 AS place
FROM (SELECT DISTINCT basket FROM {{ occurrences }}) AS baskets
