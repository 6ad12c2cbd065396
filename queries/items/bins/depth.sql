{# The cuts of equal-depth bins. A value that fills a bin by itself is a stretch of its own, as is each run of values
   between such ones. Every stretch has a bin, the runs share the spare bins by their rows, and within a run a value
   goes to the bin that its middle row falls in. #}
{% set in_order = 'PARTITION BY part ORDER BY place ASC' %}
{% set so_far = ' ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW' %}
WITH weighed AS (
    SELECT *, CASE WHEN weight * {{ count }} >= total OR different <= {{ count }} THEN 0 ELSE weight END AS shared
    FROM {{ values }}
), opened AS (
    SELECT *, CASE WHEN shared > 0 AND lag(shared) OVER ({{ in_order }}) > 0 THEN 0 ELSE 1 END AS opens
    FROM weighed
), stretched AS (
    SELECT
        *,
        sum(opens) OVER ({{ in_order }}{{ so_far }}) AS stretch,
        {{ sql.double('sum(shared) OVER (%s%s)' % (in_order, so_far)) }} AS through,
        {{ sql.double('nullif(sum(shared) OVER (PARTITION BY part), 0)') }} AS all_shared,
        greatest({{ count }} - sum(opens) OVER (PARTITION BY part), 0) AS spare
    FROM opened
), bounded AS (
    SELECT
        *,
        min(through - shared) OVER (PARTITION BY part, stretch) AS first_row,
        max(through) OVER (PARTITION BY part, stretch) AS last_row
    FROM stretched
), binned AS (
    SELECT
        *,
        floor(
            (1 + floor(spare * last_row / all_shared + 0.5) - floor(spare * first_row / all_shared + 0.5))
            * (2 * (through - first_row) - shared) / nullif(2 * (last_row - first_row), 0)
        ) AS bin
    FROM bounded
)
SELECT part, below, value AS above, value AS ideal, {{ sql.double('NULL') }} AS slack
FROM (SELECT *, lag(bin) OVER ({{ in_order }}) AS earlier_bin FROM binned) AS compared
WHERE place > 1 AND (opens = 1 OR bin <> earlier_bin)
