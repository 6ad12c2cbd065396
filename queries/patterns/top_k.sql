{# The thresholds for an exact top-k. A pass mines at `min_n`, and is final once k patterns qualify.

   Each partition has its own progress: nothing below `floor_n` is wanted, and all from `mined_n` up has been found.

       For the top 3 rules, the third item's count, 40, is tried first. It gives one rule, so the next pass tries 10.
       That gives 25 rules, the third with n 22. Nothing below 22 is wanted and all from 10 is found, so it is done. #}

{# One row per partition, with the threshold to try first: the count of its k-th item, if it has as many. #}
{% macro first_thresholds(thresholds, items, count, step) %}
WITH ranked AS (
    SELECT part, n, row_number() OVER (PARTITION BY part ORDER BY n DESC) AS item_rank FROM {{ items }}
),
counts AS (
    SELECT part, max(n) AS top_n, max(CASE WHEN item_rank = {{ [count, 1] | max }} THEN n END) AS kth_n
    FROM ranked
    GROUP BY part
)
SELECT
    thresholds.part,
    n_total,
    thresholds.min_n AS floor_n,
    greatest(thresholds.min_n, top_n) + 1 AS mined_n,
    greatest(thresholds.min_n, coalesce(kth_n, CAST(floor(top_n * {{ step }}) AS BIGINT))) AS min_n
FROM {{ thresholds }} AS thresholds
LEFT JOIN counts ON counts.part = thresholds.part
{% endmacro %}

{# One row per partition, after a pass that gave `qualifying` or, without it, was too large. `measure` is what ranks
   them. A partition is finished when min_n is mined_n. #}
{% macro next_thresholds(progress, qualifying, measure, is_leverage, count, step) %}
WITH known AS (
{% if qualifying %}
    {# The k-th value so far rules out lower counts, as leverage is below support. #}
    SELECT
        progress.part,
        progress.n_total,
        progress.min_n AS mined_n,
        greatest(progress.floor_n, CAST(floor(kth.least_n) AS BIGINT)) AS floor_n
    FROM {{ progress }} AS progress
    LEFT JOIN (
        SELECT
            part,
            {{ measure ~ ' * n_total' if is_leverage else 'n' }} AS least_n,
            row_number() OVER (PARTITION BY part ORDER BY {{ measure }} DESC NULLS LAST) AS result_rank
        FROM {{ qualifying }} AS patterns
    ) AS kth ON kth.part = progress.part AND kth.result_rank = {{ count }}
{% else %}
    SELECT part, n_total, mined_n, floor_n FROM {{ progress }}
{% endif %}
)
SELECT
    known.*,
    CASE
        WHEN {{ 'TRUE' if count == 0 else 'floor_n >= mined_n' }} THEN mined_n
        ELSE greatest(floor_n, least(mined_n - 1, CAST(floor(mined_n * {{ '%.17e' % step }}) AS BIGINT)))
    END AS min_n
FROM known
{% endmacro %}

{# One row: the most that any threshold is about to fall, or NULL if no partition needs another pass. #}
{% macro longest_fall(progress) %}
SELECT max(mined_n - min_n) FROM {{ progress }} WHERE min_n < mined_n
{% endmacro %}
