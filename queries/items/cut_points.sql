{# Fits the cut points of BINS and RANGES, in each partition.

   A method chooses gaps between neighbouring values. For each it gives the values `below` and `above` it, the `ideal`
   cut, and the `slack` by which that may move. The last step finds a short number or time there.

       1 2 3 4 5 50, in 2 bins      equal_depth   1 2 3 | 4 5 50      as many rows in each
                                    equal_width   1 2 3 4 5 | 50      halfway, at 26
                                    clusters      1 2 3 4 5 | 50      the least squared distance to the means

   Clusters come from Fisher's dynamic programme: cluster_step runs once for each bin. #}

{# A value as a position on a line. Where a type has a smallest step, that is the unit, and cut points fall on one.
   `scale` is a decimal's number of digits after the point. #}
{% macro _position(value, type, scale) %}
    {%- if not type.family.is_number -%}
        {{ sql.double(sql.since_epoch(value, type)) }}{{ ' / 86400000000' if type.family.name == 'DATE' }}
    {%- elif scale -%}
        round({{ sql.double(value) }} * 1e{{ scale }})
    {%- else -%}
        {{ sql.double(value) }}
    {%- endif -%}
{% endmacro %}

{# The first value at or past a position. #}
{% macro _value_at(position, type, scale) %}
    {%- if not type.family.is_number -%}
        {{ sql.at_epoch('CAST(ceil(%s) AS BIGINT)%s' % (position, ' * 86400000000' if type.family.name == 'DATE' else ''), type) }}
    {%- elif scale -%}
        CAST(ceil({{ position }}) / 1e{{ scale }} AS {{ type.sql }})
    {%- else -%}
        CAST({{ 'ceil(%s)' % position if type.family.name == 'INTEGER' else position }} AS {{ type.sql }})
    {%- endif -%}
{% endmacro %}

{# One row per finite value of each partition: how many rows have it, where it lies, and the value before it. #}
{% macro distinct_values(mentions, type, scale) %}
SELECT
    part,
    value,
    weight,
    {{ _position('value', type, scale) }} AS coordinate,
    lag(value) OVER (PARTITION BY part ORDER BY value ASC) AS below,
    row_number() OVER (PARTITION BY part ORDER BY value ASC) AS ordinal,
    count(*) OVER (PARTITION BY part) AS different,
    sum(weight) OVER (PARTITION BY part) AS total
FROM (SELECT part, value, count(*) AS weight FROM {{ mentions }} AS mentions GROUP BY part, value) AS counted
{% if type.family.name == 'FLOAT' %}
WHERE {{ sql.is_finite('value') }}
{% elif not type.family.is_number and type.family.name != 'TIME' %}
WHERE {{ sql.is_finite_time('value') }}
{% endif %}
{% endmacro %}

{# The cuts of equal-depth bins. A value that fills a bin by itself is a stretch of its own, as is each run of values
   between such ones. Every stretch has a bin, the runs share the spare bins by their rows, and within a run a value
   goes to the bin that its middle row falls in. #}
{% macro equal_depth(values, count) %}
{% set in_order = 'PARTITION BY part ORDER BY ordinal ASC' %}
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
WHERE ordinal > 1 AND (opens = 1 OR bin <> earlier_bin)
{% endmacro %}

{# The cuts of equal-width bins, each with the values on both sides and how far it may move to become shorter.
   Twelve digits of the range are kept, so that a third of the way from 0.1 to 0.7 is 0.3. #}
{% macro equal_width(values, count, type, scale) %}
{% set coordinate = 'lowest + (highest - lowest) * (number + 1) / %d' % count %}
{% set rounded = 'round((%s) * fineness) / fineness' % coordinate if type.family.name == 'FLOAT' else coordinate %}
WITH extents AS (
    SELECT
        part,
        min(coordinate) AS lowest,
        max(coordinate) AS highest,
        power(1e1, least(greatest(12 - floor(log10(nullif(max(coordinate) - min(coordinate), 0))), 0), 300)) AS fineness
    FROM {{ values }}
    GROUP BY part
    HAVING max(coordinate) > min(coordinate)
), ideals AS (
    SELECT
        part,
        {{ _value_at(rounded, type, scale) }} AS ideal,
        (highest - lowest) / {{ 20 * count }} AS slack
    FROM extents
    CROSS JOIN {{ sql.numbers(count - 1) }} AS numbers
)
SELECT ideals.part, seen.below, seen.value AS above, ideals.ideal, ideals.slack
FROM ideals
JOIN {{ values }} AS seen ON seen.part = ideals.part AND seen.below < ideals.ideal AND ideals.ideal <= seen.value
{% endmacro %}

{# The values, numbered from 1, with running sums. If there are too many, neighbours that share both a slice of the
   range and a slice of the values count as one. #}
{% macro cluster_groups(values, most) %}
{% set so_far = 'OVER (PARTITION BY part ORDER BY above ASC ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)' %}
WITH scaled AS (
    SELECT
        *,
        (coordinate - min(coordinate) OVER (PARTITION BY part))
            / nullif(max(coordinate) OVER (PARTITION BY part) - min(coordinate) OVER (PARTITION BY part), 0) AS share
    FROM {{ values }}
), grouped AS (
    SELECT
        part,
        CASE WHEN min(ordinal) > 1 THEN min(below) END AS below,
        min(value) AS above,
        {{ sql.double('sum(weight)') }} / min(total) AS mass,
        sum(weight * share) / min(total) AS moment
    FROM scaled
    GROUP BY
        part,
        CASE WHEN different <= {{ most }} THEN ordinal ELSE floor((ordinal - 1) * {{ most // 2 }}e0 / different) END,
        floor(share * {{ most // 2 }})
)
SELECT
    part,
    below,
    above,
    count(*) {{ so_far }} AS ordinal,
    count(*) OVER (PARTITION BY part) AS last_ordinal,
    sum(mass) {{ so_far }} AS mass,
    sum(moment) {{ so_far }} AS moment
FROM grouped
{% endmacro %}

{# For each group, the best bins that end with it, one more than in `fewer`: their score, and where the others end.
   The squared distances to the bins' means are least where the sum of moment^2 / mass is greatest. Rounding lets
   the earlier cut win a tie, whatever the order of the sums. #}
{% macro cluster_step(groups, fewer) %}
{% if fewer %}
SELECT part, ordinal, mass, moment, score, {{ sql.concat('ends', sql.list('CAST(cut AS INTEGER)')) }} AS ends
FROM (
    SELECT *, row_number() OVER (PARTITION BY part, ordinal ORDER BY round(score * 1e13) DESC, cut ASC) AS standing
    FROM (
        SELECT
            closing.part,
            closing.ordinal,
            closing.mass,
            closing.moment,
            fewer.score + power(closing.moment - fewer.moment, 2) / (closing.mass - fewer.mass) AS score,
            fewer.ordinal AS cut,
            fewer.ends
        FROM {{ groups }} AS closing
        JOIN {{ fewer }} AS fewer ON fewer.part = closing.part AND fewer.ordinal < closing.ordinal
    ) AS options
) AS ranked
WHERE standing = 1
{% else %}
SELECT part, ordinal, mass, moment, moment * moment / mass AS score, {{ sql.empty_list('INTEGER') }} AS ends
FROM {{ groups }}
{% endif %}
{% endmacro %}

{# The cuts of the best bins. With too few values for that many bins, each value has its own. #}
{% macro clusters(groups, best, count) %}
SELECT later.part, later.below, later.above, later.above AS ideal, {{ sql.double('NULL') }} AS slack
FROM {{ groups }} AS later
LEFT JOIN {{ best }} AS best ON best.part = later.part AND best.ordinal = later.last_ordinal
WHERE later.ordinal > 1
    AND (later.last_ordinal <= {{ count }} OR {{ sql.contains('best.ends', 'CAST(later.ordinal - 1 AS INTEGER)') }})
{% endmacro %}

{# The branch of a CASE that takes `cut`, if it is close enough and parts the same values. #}
{% macro _if_it_fits(cut, type) %}
        WHEN {{ cut }} > below AND {{ cut }} <= above
            AND (slack IS NULL OR abs({{ _position(cut, type, none) }} - {{ _position('ideal', type, none) }}) <= slack)
            THEN {{ cut }}
{% endmacro %}

{# One row per cut point: the shortest number or time near the ideal one that parts the values alike. #}
{% macro cuts(chosen, type) %}
SELECT DISTINCT
    part,
{% if type.family.name == 'FLOAT' %}
    CASE
    {% for digits in range(13) %}
{{ _if_it_fits('floor(ideal * 1e%d + 0.5) / 1e%d' % (digits, digits), type) -}}
{{ _if_it_fits('floor(ideal * 1e%d) / 1e%d' % (digits, digits), type) }}
    {%- endfor %}
        ELSE ideal
    END AS value
{% elif type.family.name.startswith('TIMESTAMP') %}
    CASE
    {% for unit in ['day', 'hour', 'minute', 'second'] %}
{{ _if_it_fits("CAST(date_trunc('%s', ideal) AS %s)" % (unit, type.sql), type) }}
    {%- endfor %}
        ELSE ideal
    END AS value
{% else %}
    ideal AS value
{% endif %}
FROM {{ chosen }} AS chosen
{% endmacro %}
