{# How many candidates a level can give, and how many matches its patterns have. #}
SELECT coalesce(sum(extensions.count), 0) AS candidates, coalesce(sum(parents.n), 0) AS matches
FROM {{ level }} AS parents
JOIN (SELECT parent, count(*) AS count FROM {{ extensions }} GROUP BY parent) AS extensions
    ON extensions.parent = parents.suffix
