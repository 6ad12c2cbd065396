{# One row per candidate that reaches its partition's threshold. #}
SELECT
    candidates.*,
    CAST(counts.n AS BIGINT) AS n,
    {{ sql.concat('parents.steps', sql.list('candidates.item + candidates.joins * %d' % JOINS)) }} AS steps
FROM (SELECT * FROM {{ counts }} AS counts WHERE n >= {{ level.least_n }}) AS counts
JOIN {{ candidates }} AS candidates ON candidates.pattern = counts.pattern
JOIN {{ level.patterns }} AS parents ON parents.pattern = candidates.parent
{% if level.thresholds.rows != 1 %}
JOIN {{ level.thresholds }} AS thresholds ON thresholds.part = candidates.part AND counts.n >= thresholds.min_n
{% endif %}
