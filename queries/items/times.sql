{# Times as exact numbers, and what SESSIONS and CONSECUTIVE make of the pauses between one visitor's rows.

   A session's key is its first time. Under CONSECUTIVE a time gives way to its position in the sequence, and a pause
   that MIN GAP or MAX GAP forbids skips one. A path is then a sequence with MAX GAP 1, whichever items are dropped.

       SESSIONS(time, 30), CONSECUTIVE MAX GAP 10      time            3   5   5   20   90
                                                       session_start   3   3   3    3   90
                                                       position        1   2   2    4    6 #}

{# A time as an exact number. A float counts as the decimal that it prints as, so 0.4 is 0.3 after 0.1. #}
{% macro ticks(time, type) %}
    {%- if type.family.name == 'INTEGER' -%}
        CAST({{ time }} AS BIGINT)
    {%- elif type.family.is_number -%}
        CAST({{ sql.text(time) }} AS DECIMAL(38, 18))
    {%- else -%}
        {{ sql.since_epoch(time, type) }}
    {%- endif -%}
{% endmacro %}

{# A time that has no ticks: an infinity, a NaN or a number of over 19 digits. #}
{% macro unmeasurable(rows, time, is_number) %}
SELECT {{ sql.text(time) }}
FROM {{ rows }} AS timed
WHERE NOT {{ 'abs(%s) < 2e19' % sql.double(time) if is_number else sql.is_finite_time(time) }}
LIMIT 1
{% endmacro %}

{# The snapshot again, read in the order of the column `time` within the `keys`. Given a `session_key`, that column
   becomes the session's start. If it is `positioned`, the column time becomes the position, and moment keeps the time. #}
{% macro paced(snapshot, columns, keys, time, type, session_key, session_gap, positioned, min_gap, max_gap) %}
{% set window -%}
    ({{ 'PARTITION BY %s ' % keys | join(', ') if keys }}ORDER BY {{ sql.by_code_point(time, type) }} ASC NULLS LAST)
{%- endset %}
{% set tick = ticks(time, type) %}
{% set has_gaps = positioned and (min_gap or max_gap) %}
SELECT
{% for column in columns %}
    {% if column == session_key %}
    CASE WHEN {{ time }} IS NOT NULL THEN
        max(CASE WHEN previous IS NULL OR {{ tick }} - previous > {{ session_gap }} THEN {{ time }} END) OVER {{ window }}
    END AS {{ column }}
    {%- elif column == 'time' and positioned %}
    paused.time AS moment,
    CASE WHEN paused.time IS NOT NULL THEN
        {% if has_gaps %}
        CAST(sum(CASE
            WHEN {{ tick }} = previous THEN 0
            WHEN {{ tick }} - previous > {{ min_gap or 0 }}{{ ' AND %s - previous <= %s' % (tick, max_gap) if max_gap }} THEN 1
            ELSE 2
        END) OVER {{ window }} AS BIGINT)
        {% else %}
        CAST(nth_time AS BIGINT)
        {% endif %}
    END AS time
    {%- else %}
    {{ column }}
    {%- endif %}{{ ',' if not loop.last }}
{% endfor %}
FROM (
    SELECT
{% if session_key or has_gaps %}
        lag({{ tick }}) OVER {{ window }} AS previous,
{% endif %}
{% if positioned and not has_gaps %}
        dense_rank() OVER {{ window }} AS nth_time,
{% endif %}
        {{ columns | join(', ') }}
    FROM {{ snapshot }}
) AS paused
{% endmacro %}

{# One row per sequence and time in it, even one without items, with the ticks of the column `moment`. #}
{% macro timeline(rows, moment, type) %}
SELECT DISTINCT basket, time, {{ ticks(moment, type) }} AS tick
FROM {{ rows }} AS timed
{% endmacro %}
