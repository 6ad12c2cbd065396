{# One row per slot and item that an element starting at that slot may hold under ELEMENT WIDTH.
   Only the item's first event from that slot on is of use, and it is at `finish`. #}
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
