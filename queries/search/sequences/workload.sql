{# How many candidates a level can give, and how many matches its patterns have. #}
SELECT coalesce(sum(extensions.choices), 0) AS candidates, coalesce(sum(parents.n), 0) AS matches
FROM {{ level.patterns }} AS parents
JOIN (SELECT parent, count(*) AS choices FROM {{ level.extensions }} GROUP BY parent) AS extensions
    ON extensions.parent = parents.suffix
