{# One row per given pattern of this size, with its count. #}
SELECT paths.given AS pattern, CAST(coalesce(counts.n, 0) AS BIGINT) AS n
FROM {{ paths }} AS paths
{% if counts %}
LEFT JOIN {{ counts }} AS counts ON counts.pattern = paths.prefix
{% else %}
LEFT JOIN (SELECT item, count(DISTINCT sequence) AS n FROM {{ events.table }} GROUP BY item) AS counts
    ON counts.item = paths.prefix
{% endif %}
WHERE paths.is_whole
