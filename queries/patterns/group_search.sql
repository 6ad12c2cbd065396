{# Searches a comparison's groups on their own, where a threshold or a top-k bounds a group's count.

   `floors` has a row for each partition. A pattern that is wanted has n_test >= min_test or n_control >= min_control,
   and a NULL means that the group needs no search. What either search finds is then counted in both groups.

       With 1,000 test baskets among 100,000, support_test >= 0.02 is n >= 20: a support of 0.0002 among them all.
       A search of the test baskets at 20 finds far fewer patterns, and misses none that is wanted.

   A difference of supports is at most the support that it starts from. So once 20 patterns have a difference of 0.3,
   a search of the test group at a support of 0.3 has found the top 20. #}
{% from 'planner.sql' import reachable %}
{% set GROUPS = ['test', 'control'] %}

{# The group's part of a pooled threshold. A pattern below its part in both groups is below the threshold. #}
{% macro _shared_out(least_n, group) -%}
CASE WHEN {{ least_n }} < 1 THEN 0 ELSE greatest(ceil({{ sql.double(least_n) }} * n_total_{{ group }} / n_total), 1) END
{%- endmacro %}

{# One row per partition, with its best floors and the lower `share` of its group that either is. Each of the `covers`
   is a list of bounds, one of which every wanted pattern passes. The pooled threshold is one more. #}
{% macro floors(thresholds, parts, covers, write, worth_splitting) %}
WITH patterns AS (
    SELECT parts.*, thresholds.min_n FROM {{ thresholds }} AS thresholds JOIN {{ parts }} AS parts ON parts.part = thresholds.part
),
covers AS (
    SELECT part, 0 AS cover, {{ _shared_out('min_n', 'test') }} AS min_test, {{ _shared_out('min_n', 'control') }} AS min_control
    FROM patterns
{% for cover in covers %}
    UNION ALL
    SELECT
        part,
        {{ loop.index }},
    {% for group in GROUPS %}
        least(
        {% for bound in cover if bound.group in (group, none) %}
            {{ reachable(bound, write) if bound.group else _shared_out(reachable(bound, write), group) }},
        {% endfor %}
            n_total_{{ group }} + 1, n_total + 1
        ){{ ',' if not loop.last }}
    {% endfor %}
    FROM patterns
{% endfor %}
),
shares AS (
    SELECT
        covers.*, n_total, n_total_test, n_total_control, min_n,
        least({% for group in GROUPS %}{{ sql.double('min_' ~ group) }} / greatest(n_total_{{ group }}, 0.5e0){{ ', ' if not loop.last }}{% endfor %}) AS share
    FROM covers
    JOIN patterns ON patterns.part = covers.part
)
SELECT
    part, cover, share, n_total, n_total_test, n_total_control, min_n,
{% for group in GROUPS %}
    CASE WHEN min_{{ group }} <= n_total_{{ group }} THEN CAST(min_{{ group }} AS BIGINT) END AS min_{{ group }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
    SELECT
        shares.*,
        row_number() OVER (
            PARTITION BY part ORDER BY share * CASE WHEN cover = 0 THEN {{ worth_splitting }}e0 ELSE 1 END DESC, cover ASC
        ) AS choice
    FROM shares
) AS ranked
WHERE choice = 1
{% endmacro %}

{# How many partitions do better than with the pooled threshold. #}
{% macro split_partitions(floors) %}
SELECT count(*) FROM {{ floors }} WHERE cover > 0
{% endmacro %}

{# One row per partition in which this group is to be searched. A condition that prunes may name the pooled n_total. #}
{% macro thresholds(floors, group, is_pooled) %}
SELECT part, {{ 'n_total' if is_pooled else 'n_total_' ~ group }} AS n_total, min_{{ group }} AS min_n
FROM {{ floors }}
WHERE min_{{ group }} IS NOT NULL
{% endmacro %}

{# The thresholds at which a search of all the baskets finds what either group's would. #}
{% macro pooled_thresholds(floors) %}
SELECT part, n_total, greatest(least(min_test, min_control), min_n) AS min_n
FROM {{ floors }}
WHERE coalesce(min_test, min_control) IS NOT NULL
{% endmacro %}

{# One row per pattern that any search found. #}
{% macro united(found, columns) %}
{% for patterns in found %}
{{ 'UNION ' if not loop.first }}SELECT {{ columns | join(', ') }} FROM {{ patterns }} AS found
{% endfor %}
{% endmacro %}

{# coded, n: the counts that the one search of a group has made. #}
{% macro own_counts(found, list) %}
SELECT {{ list }}_coded AS coded, n FROM {{ found }} AS found
{% endmacro %}

{# One row per pattern, with each of its counts in all the baskets and in the test group. #}
{% macro counted(patterns, test, control, lists, parts) %}
SELECT
    patterns.*,
{% for count, list in lists.items() %}
    test_{{ list }}.n + control_{{ list }}.n AS {{ count }},
    test_{{ list }}.n AS {{ count }}_test,
{% endfor %}
    parts.n_total_test
FROM {{ patterns }} AS patterns
JOIN {{ parts }} AS parts ON parts.part = patterns.part
{% for list in lists.values() %}
JOIN {{ test }} AS test_{{ list }} ON test_{{ list }}.coded = patterns.{{ list }}_coded
JOIN {{ control }} AS control_{{ list }} ON control_{{ list }}.coded = patterns.{{ list }}_coded
{% endfor %}
{% endmacro %}

{# A top-k's progress: the floors of the statement's own thresholds, and two shares. No pattern that is still unseen
   ranks above `unseen`, and none below `kth` is wanted. Before any pass, both are guesses from the single items.
   In a partition that `is_tied`, an empty group leaves the rank NULL, and so the smallest patterns come first. #}
{% macro first_progress(floors, test, control, groups, ties_by_size) %}
{% set rank = {'test': 'in_test - in_control', 'control': 'in_control - in_test'} %}
WITH supports AS (
    SELECT
        floors.part,
        {{ sql.double('test.n') }} / nullif(n_total_test, 0) AS in_test,
        {{ sql.double('control.n') }} / nullif(n_total_control, 0) AS in_control
    FROM {{ test }} AS test
    JOIN {{ control }} AS control ON control.item = test.item
    JOIN {{ floors }} AS floors ON floors.part = test.part
),
best AS (
    SELECT
        part,
        max({{ 'abs(%s)' % rank.test if groups | length > 1 else rank[groups[0]] }}) AS gap,
        max({{ 'greatest(in_test, in_control)' if groups | length > 1 else 'in_' ~ groups[0] }}) AS support
    FROM supports
    GROUP BY part
)
SELECT
    floors.part, share, n_total, n_total_test, n_total_control, min_n,
    min_test AS floor_test,
    min_control AS floor_control,
    coalesce(greatest(gap, support / 4), 0) AS unseen,
    {{ sql.double('NULL') }} AS kth,
    {{ '0 IN (n_total_test, n_total_control)' if ties_by_size else 'FALSE' }} AS is_tied,
    FALSE AS is_finished
FROM {{ floors }} AS floors
LEFT JOIN best ON best.part = floors.part
{% endmacro %}

{# The floors of the next pass. It `is_whole` once the share to try is no higher than the statement's own thresholds. #}
{% macro next_floors(progress, groups, step) %}
SELECT
    tried.*,
{% for group in GROUPS %}
    CASE
        WHEN is_tied THEN NULL
        WHEN is_whole THEN floor_{{ group }}
    {% if group in groups %}
        ELSE CAST(ceil(tried * n_total_{{ group }} * (1 - 1e-12)) AS BIGINT)
    {% endif %}
    END AS min_{{ group }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
    SELECT shares.*, tried <= share OR 0 IN (n_total_test, n_total_control) AS is_whole
    FROM (SELECT progress.*, greatest(kth, unseen * {{ '%.17e' % step }}) AS tried FROM {{ progress }} AS progress) AS shares
) AS tried
{% endmacro %}

{# The pooled thresholds of the partitions whose patterns all tie. #}
{% macro tied_thresholds(floors) %}
SELECT part, n_total, min_n FROM {{ floors }} WHERE is_tied
{% endmacro %}

{# The progress after a pass that `found` patterns, of up to `size` items where they tie. `rank` orders them. #}
{% macro progress(floors, found, qualifying, rank, groups, count, size) %}
WITH ranked AS (
    SELECT part, {{ rank }} AS kth, row_number() OVER (PARTITION BY part ORDER BY {{ rank }} DESC NULLS LAST) AS result_rank
    FROM {{ qualifying }} AS patterns
),
known AS (
    SELECT
        floors.part, share, n_total, n_total_test, n_total_control, min_n, floor_test, floor_control, is_tied, is_whole,
        CASE WHEN is_whole THEN 0 ELSE greatest(0{% for group in groups %}, {{ sql.double('min_%s - 1' % group) }} / n_total_{{ group }}{% endfor %}) END AS unseen,
        ranked.kth,
        ranked.part IS NOT NULL AS has_enough
    FROM {{ floors }} AS floors
    LEFT JOIN ranked ON ranked.part = floors.part AND ranked.result_rank = {{ count }}
)
SELECT
    part, share, n_total, n_total_test, n_total_control, min_n, floor_test, floor_control, unseen, kth, is_tied,
    CASE
        WHEN is_tied THEN has_enough OR part NOT IN (SELECT part FROM {{ found }} AS found WHERE size = {{ size }})
        ELSE is_whole OR coalesce(kth > unseen, FALSE)
    END AS is_finished
FROM known
{% endmacro %}

{# How many partitions need another pass. #}
{% macro unfinished(progress) %}
SELECT count(*) FROM {{ progress }} WHERE NOT is_finished
{% endmacro %}
