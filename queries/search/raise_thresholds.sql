{# Each partition's threshold, raised to the count of its k-th pattern so far. If ties go to the shorter
   pattern, a longer one must beat that count. #}
WITH ranked AS (
    SELECT part, n, row_number() OVER (PARTITION BY part ORDER BY n DESC) AS standing
    FROM (
{% for table in found %}
        {{ 'UNION ALL ' if not loop.first }}SELECT part, n FROM {{ table }} AS found
{% endfor %}
    ) AS found
)
SELECT
    thresholds.part,
    thresholds.n_total,
    greatest(thresholds.min_n, ranked.n{{ ' + 1' if quota.ties_by_size }}) AS min_n
FROM {{ thresholds }} AS thresholds
LEFT JOIN ranked ON ranked.part = thresholds.part AND ranked.standing = {{ quota.count }}
