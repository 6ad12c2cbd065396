{# Each partition's next threshold, after a pass that gave `qualifying` or, without it, was too large.
   A partition is finished when `min_n` is `mined_n`. #}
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
            {{ measure ~ ' * n_total' if top.measure == 'leverage' else 'n' }} AS least_n,
            row_number() OVER (PARTITION BY part ORDER BY {{ measure }} DESC NULLS LAST) AS standing
        FROM {{ qualifying }} AS patterns
    ) AS kth ON kth.part = progress.part AND kth.standing = {{ top.count }}
{% else %}
    SELECT part, n_total, mined_n, floor_n FROM {{ progress }}
{% endif %}
)
SELECT
    known.*,
    CASE
        WHEN {{ 'TRUE' if top.count == 0 else 'floor_n >= mined_n' }} THEN mined_n
        ELSE greatest(floor_n, least(mined_n - 1, CAST(floor(mined_n * {{ '%.17e' % step }}) AS BIGINT)))
    END AS min_n
FROM known
