{# How many baskets the root of a typical candidate of three items has. #}
SELECT coalesce(sum({{ sql.double('roots.n') }} * size * size) / sum({{ sql.double('size') }} * size), 0)
FROM (SELECT parent, count(*) AS size FROM {{ pairs }} GROUP BY parent) AS classes
JOIN {{ roots }} AS roots ON roots.id = classes.parent
