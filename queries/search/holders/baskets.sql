{# The baskets, numbered from 0 without gaps. Large ones hold most patterns, so together they fill few words. #}
SELECT basket, CAST(count(*) AS INTEGER) AS size, row_number() OVER (ORDER BY count(*) DESC, basket ASC) - 1 AS place
FROM {{ occurrences }}
GROUP BY basket
