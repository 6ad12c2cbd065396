{# How frequent a pattern must be. `thresholds` has a row for each partition: part, n_total, min_n.

   A top-k raises them as it goes. With k = 2 and items of n 9, 7 and 3, a pair needs an n of 7 to matter. #}

{# The items that reach their partition's threshold. #}
{% macro frequent_items(items, thresholds) %}
SELECT items.*, thresholds.n_total
FROM {{ items }} AS items
JOIN {{ thresholds }} AS thresholds ON thresholds.part = items.part
WHERE items.n >= thresholds.min_n
{% endmacro %}

{# The lowest threshold of any partition. Those with too few baskets to reach theirs count only if all are so. #}
{% macro least(thresholds) %}
SELECT coalesce(min(CASE WHEN min_n <= n_total THEN min_n END), min(min_n), 1) FROM {{ thresholds }}
{% endmacro %}

{# Each partition's threshold for patterns longer than those `found`, raised to the count of the last one in its quota.
   If ties go to the shorter pattern, a longer one must beat that count. Up to `uncut_size`, this has cut nothing. #}
{% macro raised(found, quota, thresholds) %}
WITH ranked AS (
    SELECT part, n, row_number() OVER (PARTITION BY part ORDER BY n DESC) AS standing, max(size) OVER (PARTITION BY part) AS longest
    FROM (
{% for table in found %}
        {{ 'UNION ALL ' if not loop.first }}SELECT part, size, n FROM {{ table }} AS found
{% endfor %}
    ) AS found
    WHERE size >= {{ quota.least_size }}
)
SELECT
    thresholds.part,
    thresholds.n_total,
    greatest(thresholds.min_n, ranked.n{{ ' + 1' if quota.ties_by_size }}) AS min_n,
    ranked.longest AS uncut_size
FROM {{ thresholds }} AS thresholds
JOIN {{ quota.counts }} AS counts ON counts.part = thresholds.part
LEFT JOIN ranked ON ranked.part = thresholds.part AND ranked.standing = counts.wanted
{% endmacro %}
