{# How many candidates share a typical candidate's parent. #}
SELECT coalesce(sum({{ sql.double('siblings') }} * siblings) / sum(siblings), 0)
FROM (SELECT count(*) AS siblings FROM {{ candidates }} AS candidates GROUP BY parent, joins) AS families
