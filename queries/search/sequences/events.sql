{# One row per event. A slot is one time of one sequence, and a sequence's slots are consecutive numbers.
   The timing clauses become slots here, so the search compares only integers. For an element at this slot:
     earliest   the first slot where the next element may start (MIN GAP)
     latest     the last slot where the next element may end (MAX GAP)
     deadline   the last slot of a pattern that starts with it (MAX SPAN)
     opens      the first slot where an element that holds this event may start (ELEMENT WIDTH) #}
{% macro last_slot_within(ticks) -%}
    last_value(slot) OVER (PARTITION BY sequence ORDER BY tick ASC RANGE BETWEEN CURRENT ROW AND {{ ticks }} FOLLOWING)
{%- endmacro %}
SELECT
    sequence,
    item,
{% if clock.max_gap %}
    {{ last_slot_within(clock.max_gap) }} AS latest,
{% endif %}
{% if clock.max_span %}
    {{ last_slot_within(clock.max_span) }} AS deadline,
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
        sequences.skipped + dense_rank() OVER (
            PARTITION BY sequences.sequence
            ORDER BY {{ sql.by_code_point('time', clock.time_type) }} {{ 'DESC' if backwards else 'ASC' }}
        ) AS slot
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    JOIN {{ sequences }} AS sequences ON sequences.basket = occurrences.basket
) AS slotted
