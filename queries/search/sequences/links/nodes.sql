{# One row per event, as a node: the same repeat of the same item, in one block of sequences.
   The event is the item's next from any slot since `previous`. In order, a block's links are made in cache. #}
{% set repeats = 'OVER (PARTITION BY events.sequence, item ORDER BY slot ASC)' %}
SELECT
    (CAST({{ sql.quotient('events.sequence', 63 * words) }} AS BIGINT) * {{ longest }} + row_number() {{ repeats }} - 1)
        * {{ stride }} + item AS node,
    CAST({{ sql.quotient('events.sequence', 63) }} % {{ words }} AS INTEGER) AS word,
    {{ sql.bit('events.sequence % 63') }} AS mark,
    coalesce(lag(slot) {{ repeats }}, extents.first_slot) AS previous,
    slot
FROM {{ events }} AS events
JOIN {{ extents }} AS extents ON extents.sequence = events.sequence
ORDER BY slot ASC
