{# The passes of an exact top-k. Each has two limits, for each partition: a threshold `min_n`, and a quota `wanted`, by
   which the search raises that threshold for longer patterns (search/thresholds.sql). A pass is final once k patterns
   qualify, and nothing that it cut could come before the k-th.

   Nothing below `floor_n` is wanted, and all that matters from `mined_n` up has been found.

       For the top 3 rules, the third item's count, 40, is tried first. It gives one rule, so the next pass tries 10.
       That gives 25 rules, the third with n 22. Nothing below 22 is wanted and all from 10 is found, so it is done.

       In one basket of 50 items every n is 1. The pairs fill the quota, so longer sets need n 2. The third rule
       is a pair, and ties go to the smaller pattern, so no set that was cut matters. #}

{# One row per partition, with the threshold to try first: the count of its k-th item, if it has as many. #}
{% macro first_thresholds(thresholds, items, count, step, wanted) %}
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
    CAST({{ wanted }} AS BIGINT) AS wanted,
    greatest(thresholds.min_n, coalesce(kth_n, CAST(floor(top_n * {{ step }}) AS BIGINT))) AS min_n
FROM {{ thresholds }} AS thresholds
LEFT JOIN counts ON counts.part = thresholds.part
{% endmacro %}

{# One row per partition, with what a pass has shown. `measure` ranks the patterns that were `qualifying`, and `cuts`
   are the thresholds that its search raised. Where one of those may have lost a result, the quota grows. #}
{% macro outcome(progress, qualifying, cuts, measure, top, widening) %}
{% set is_leverage = top.measure == 'leverage' %}
WITH kth AS (
    SELECT part, size, value, CAST(floor(value{{ ' * n_total' if is_leverage }}) AS BIGINT) AS least_n
    FROM (
        SELECT
            part,
            size,
            n_total,
            {{ measure if is_leverage else 'n' }} AS value,
            row_number() OVER (PARTITION BY part ORDER BY {{ measure }} DESC NULLS LAST, size ASC) AS result_rank
        FROM {{ qualifying }} AS patterns
    ) AS ranked
    WHERE result_rank = {{ top.count }}
),
losses AS (
    SELECT cuts.part, max(cuts.min_n) AS min_n
    FROM (
        SELECT part, n_total, min_n, 0 AS uncut_size FROM {{ progress }} WHERE FALSE
{% for table in cuts %}
        UNION ALL SELECT part, n_total, min_n, uncut_size FROM {{ table }} WHERE uncut_size IS NOT NULL
{% endfor %}
    ) AS cuts
    JOIN {{ progress }} AS progress ON progress.part = cuts.part
    LEFT JOIN kth ON kth.part = cuts.part
{% if is_leverage %}
    {# A rule's leverage is at most support * (1 - support). #}
    {% set lost = 'least(cuts.min_n - 1, %s)' % sql.quotient('cuts.n_total', 2) %}
    {% set total = sql.double('cuts.n_total') %}
    {% set best = '%s * (%s - %s) / (%s * %s)' % (lost, total, lost, total, total) %}
{% else %}
    {% set best = 'cuts.min_n - 1' %}
{% endif %}
    WHERE cuts.min_n > progress.min_n AND (
        kth.part IS NULL
        OR {{ best }} > kth.value
        OR ({{ best }} = kth.value{{ ' AND cuts.uncut_size < kth.size' if top.ties_by_size }})
    )
    GROUP BY cuts.part
)
SELECT
    progress.part,
    progress.n_total,
    greatest(progress.floor_n, kth.least_n) AS floor_n,
    coalesce(losses.min_n, progress.min_n) AS mined_n,
    progress.wanted * CASE WHEN losses.part IS NULL THEN 1 ELSE {{ widening }} END AS wanted
FROM {{ progress }} AS progress
LEFT JOIN kth ON kth.part = progress.part
LEFT JOIN losses ON losses.part = progress.part
{% endmacro %}

{# One row per partition, with the threshold to try next. It is finished unless that is below mined_n. #}
{% macro next_thresholds(known, count, step) %}
SELECT
    part,
    n_total,
    floor_n,
    mined_n,
    wanted,
{% if count %}
    greatest(floor_n, least(mined_n - 1, CAST(floor(mined_n * {{ '%.17e' % step }}) AS BIGINT))) AS min_n
{% else %}
    mined_n AS min_n
{% endif %}
FROM {{ known }} AS known
{% endmacro %}

{# One row: the most that any threshold is about to fall, or NULL if no partition needs another pass. #}
{% macro longest_fall(progress) %}
SELECT max(mined_n - min_n) FROM {{ progress }} WHERE min_n < mined_n
{% endmacro %}

{# Twins are items that are in just the same baskets. One row per item that has `kept` twins before it. #}
{% macro surplus_twins(items, occurrences, kept) %}
WITH tied AS (
    SELECT item
    FROM (SELECT item, count(*) OVER (PARTITION BY part, n) AS equals FROM {{ items }}) AS counted
    WHERE equals > {{ kept }}
),
supporting AS (
    SELECT item, {{ sql.sort(sql.collect('basket')) }} AS baskets
    FROM {{ occurrences }} AS occurrences
    WHERE item IN (SELECT item FROM tied)
    GROUP BY item
)
SELECT item
FROM (SELECT item, row_number() OVER (PARTITION BY baskets ORDER BY item ASC) AS twin FROM supporting) AS twins
WHERE twin > {{ kept }}
{% endmacro %}

{# Every item, with n 0 for those that the search is to leave out. #}
{% macro without(items, surplus, features) %}
SELECT items.item, part, {% for feature in features %}{{ feature }}, {% endfor %}CASE WHEN surplus.item IS NULL THEN n ELSE 0 END AS n
FROM {{ items }} AS items
LEFT JOIN {{ surplus }} AS surplus ON surplus.item = items.item
{% endmacro %}
