{# Lays sequences out as slots, in which the timing clauses are plain ranges of integers.

   A slot is one time of one sequence. Under MAX GAP 2, the events p@1 q@1 r@2 s@9 have the slots 1, 1, 2 and 3. What
   follows p may be from slot 2 (`earliest`) to slot 2 (`latest`), and nothing may follow r. #}

{# One row per sequence with enough events, numbered from 0 so that like ones are neighbours.
   `skipped` counts the events of earlier sequences, so slots that are numbered on from it are unique. #}
{% macro sequences(occurrences, items, least_events) %}
{% set order = 'ORDER BY part ASC, events ASC, basket ASC' %}
SELECT
    basket,
    part,
    CAST(row_number() OVER ({{ order }}) - 1 AS INTEGER) AS sequence,
    CAST(sum(events) OVER ({{ order }} ROWS UNBOUNDED PRECEDING) - events AS BIGINT) AS skipped
FROM (
    SELECT {{ sql.sparse('occurrences.basket') }} AS basket, min(items.part) AS part, count(*) AS events
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    GROUP BY {{ sql.sparse('occurrences.basket') }}
) AS counted
WHERE events >= {{ least_events }}
{% endmacro %}

{# One row per event. A slot is one time of one sequence, and a sequence's slots are consecutive numbers.
   The timing clauses become slots here, so the search compares only integers. For an element at this slot:
     earliest   the first slot where the next element may start (MIN GAP)
     latest     the last slot where the next element may end (MAX GAP)
     deadline   the last slot of a pattern that starts with it (MAX SPAN)
     opens      the first slot where an element that holds this event may start (ELEMENT WIDTH) #}
{% macro events(clock, backwards, occurrences, items, sequences) %}
{% macro last_slot_within(ticks, of='tick') -%}
    last_value(slot) OVER (PARTITION BY sequence ORDER BY {{ of }} ASC RANGE BETWEEN CURRENT ROW AND {{ ticks }} FOLLOWING)
{%- endmacro %}
SELECT
    sequence,
    item,
{% if clock.max_gap %}
    {{ last_slot_within(clock.max_gap) }} AS latest,
{% endif %}
{% if clock.max_span %}
    {{ last_slot_within(clock.max_span, 'moment' if clock.timeline else 'tick') }} AS deadline,
{% endif %}
{% if clock.width %}
    min(slot) OVER (PARTITION BY sequence ORDER BY tick ASC RANGE BETWEEN {{ clock.width }} PRECEDING AND CURRENT ROW)
        AS opens,
{% endif %}
    {{ last_slot_within(clock.min_gap) if clock.min_gap else 'slot' }} + 1 AS earliest,
    slot
FROM (
    SELECT
        sequences.sequence,
        occurrences.item,
{% if clock.tick %}
        {{ '-' if backwards }}{{ clock.tick }} AS tick,
{% endif %}
{% if clock.timeline %}
        {{ '-' if backwards }}timeline.tick AS moment,
{% endif %}
        sequences.skipped + dense_rank() OVER (
            PARTITION BY sequences.sequence
            ORDER BY {{ sql.by_code_point('time', clock.time_type) }} {{ 'DESC' if backwards else 'ASC' }}
        ) AS slot
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    JOIN {{ sequences }} AS sequences ON sequences.basket = occurrences.basket
{% if clock.timeline %}
    JOIN (SELECT basket, time AS position, tick FROM {{ clock.timeline }} AS timeline) AS timeline
        ON timeline.basket = occurrences.basket AND timeline.position = occurrences.time
{% endif %}
) AS slotted
{% endmacro %}

{# One row per slot and item that an element starting at that slot may hold under ELEMENT WIDTH.
   Only the item's first event from that slot on is of use, and it is at `finish`. #}
{% macro widened(events, clock) %}
SELECT starts.*, spread.item, spread.earliest, spread.finish
FROM (
    SELECT item, earliest, slot AS finish, {{ sql.series('greatest(opens, previous + 1)', 'slot') }} AS start
    FROM (
        SELECT
            item,
            earliest,
            opens,
            slot,
            coalesce(lag(slot) OVER (PARTITION BY sequence, item ORDER BY slot ASC), 0) AS previous
        FROM {{ events }}
    ) AS events
) AS spread
JOIN (
    SELECT DISTINCT sequence, slot{{ ', latest' if clock.max_gap }}{{ ', deadline' if clock.max_span }}
    FROM {{ events }}
) AS starts ON starts.slot = spread.start
{% endmacro %}

{# One row per sequence, with where its slots are and how many of them one gap can cross.
   `signature` is alike for sequences with the same items. #}
{% macro extents(clock, events) %}
SELECT
    {{ sql.sparse('sequence') }} AS sequence,
    min(slot) AS first_slot,
    CAST(max(slot) - min(slot) + 1 AS INTEGER) AS slots,
    count(*) AS events,
    {{ 'max(latest - slot)' if clock.max_gap else 0 }} AS reach,
    bit_or({{ sql.bit('item % 63') }}) AS signature
FROM {{ events }}
GROUP BY {{ sql.sparse('sequence') }}
{% endmacro %}

{# What the choice of a matcher depends on. #}
{% macro shape(items, extents) %}
SELECT
    coalesce(sum(slots), 0) AS slots,
    coalesce(max(slots), 0) AS longest,
    coalesce(max(reach), 0) AS reach,
    coalesce(sum({{ sql.double('least(events, %d)' % items) }} * least(events, {{ items }})), 0) AS pairs
FROM {{ extents }}
{% endmacro %}
