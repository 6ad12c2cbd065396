{# One row per given itemset, with its count. #}
SELECT given.part, given.items, CAST({{ sql.length('given.items') }} AS INTEGER) AS size, counts.n
FROM {{ given }} AS given
JOIN {{ counts }} AS counts ON counts.items = given.items
