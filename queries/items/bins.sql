{# BINS and RANGES: from cut points to items. They are given, saved (recall.sql) or fitted (cut_points.sql).

   A bin holds its lower bound and not its upper one. An item is a run of adjacent bins: a single one for BINS.

       cuts 35, 65      bins   0  (-inf,35)      RANGES adds   0 to 1  (-inf,65)
                               1  [35,65)                      1 to 2  [35,inf)
                               2  [65,inf) #}
{% from 'items/forms.sql' import item, pick, trimmed %}

{# The values to bin. NaN is none, like NULL. A float counts as the number that it prints as, so 0.7 is in [0.7,1). #}
{% macro mentions(mentions, carried, type) %}
{% set is_float = type.family.name == 'FLOAT' %}
SELECT
    {{ (('part', 'basket') + carried) | join(', ') }},
    {{ sql.double(sql.text('value')) if is_float and 'DOUBLE' not in type.sql | upper else 'value' }} AS value
FROM {{ mentions }} AS mentions
{% if is_float %}
WHERE value <> {{ sql.double("'NaN'") }}
{% endif %}
{% endmacro %}

{# The user's cut points, as they were listed: ordinal, value. #}
{% macro given(cuts) %}
SELECT ordinal, value
FROM (VALUES {% for cut in cuts %}({{ loop.index }}, {{ cut }}){{ ', ' if not loop.last }}{% endfor %}) AS listed (ordinal, value)
{% endmacro %}

{# A cut point that is NULL, or not above the one before it. #}
{% macro misplaced(given) %}
SELECT ordinal
FROM (SELECT ordinal, value, lag(value) OVER (ORDER BY ordinal ASC) AS earlier FROM {{ given }} AS given) AS cuts
WHERE value IS NULL OR value <= earlier
LIMIT 1
{% endmacro %}

{# The same cut points in every partition: part, value. #}
{% macro everywhere(given, parts) %}
SELECT parts.part, given.value FROM {{ parts }} AS parts CROSS JOIN {{ given }} AS given
{% endmacro %}

{# A bound as its label has it. #}
{% macro _written(bound, type) %}
    {%- if type.family.is_number -%}
        {{ trimmed(sql.label(bound)) }}
    {%- else -%}
        regexp_replace({{ sql.label(bound) }}, ' 00:00:00$', '')
    {%- endif -%}
{% endmacro %}

{# One row per bin: part, bin (from 0 in each partition), lowest, beyond, and those bounds as text. NULL is no bound. #}
{% macro bins(cuts, parts, type) %}
{% set in_order = 'OVER (PARTITION BY part ORDER BY value ASC NULLS FIRST)' %}
SELECT *, {{ _written('lowest', type) }} AS item_lower, {{ _written('beyond', type) }} AS item_upper
FROM (
    SELECT part, row_number() {{ in_order }} - 1 AS bin, value AS lowest, lead(value) {{ in_order }} AS beyond
    FROM (
        SELECT part, value FROM {{ cuts }} AS cuts
        UNION ALL
        SELECT part, NULL AS value FROM {{ parts }}
    ) AS starts
) AS bins
{% endmacro %}

{# Each mention with its bin. #}
{% macro binned(mentions, bins) %}
SELECT mentions.*, bins.bin
FROM {{ mentions }} AS mentions
JOIN {{ bins }} AS bins ON bins.part = mentions.part
    AND (bins.lowest IS NULL OR mentions.value >= bins.lowest)
    AND (bins.beyond IS NULL OR mentions.value < bins.beyond)
{% endmacro %}

{# One row per item: a bin or, for RANGES, a run of adjacent bins short of them all. #}
{% macro runs(bins, prefix, names, is_ranges) %}
SELECT *, {{ prefix | text }} || item_value AS label
FROM (
    SELECT
        opening.part,
        opening.bin AS first_bin,
        closing.bin AS last_bin,
        opening.item_lower,
        closing.item_upper,
{% if names %}
        {{ pick('opening.bin', names) }} AS item_value
{% else %}
        coalesce('[' || opening.item_lower, '(-inf') || ',' || coalesce(closing.item_upper, 'inf') || ')' AS item_value
{% endif %}
    FROM {{ bins }} AS opening
    JOIN {{ bins }} AS closing ON closing.part = opening.part AND closing.bin {{ '>=' if is_ranges else '=' }} opening.bin
{% if is_ranges %}
    WHERE opening.lowest IS NOT NULL OR closing.beyond IS NOT NULL
{% endif %}
) AS runs
{% endmacro %}

{# One row per bin that holds a value, and item that covers it. #}
{% macro items(runs, binned, name) %}
SELECT
    filled.part,
    filled.bin,
    filled.mentions,
    {{ item('runs.label', name | text, 'runs.item_value', 1, 'runs.item_lower', 'runs.item_upper') }}
FROM (SELECT part, bin, count(*) AS mentions FROM {{ binned }} GROUP BY part, bin) AS filled
JOIN {{ runs }} AS runs ON runs.part = filled.part AND filled.bin BETWEEN runs.first_bin AND runs.last_bin
{% endmacro %}

{# Each range of an attribute with every other or, if `nested`, with those that contain it. #}
{% macro pairs(runs, nested) %}
SELECT runs.part, runs.label, others.label AS other
FROM {{ runs }} AS runs
JOIN {{ runs }} AS others ON others.part = runs.part AND others.label <> runs.label
{% if nested %}
    AND others.first_bin <= runs.first_bin AND runs.last_bin <= others.last_bin
{% endif %}
{% endmacro %}
