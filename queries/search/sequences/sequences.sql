{# One row per sequence with enough events, numbered from 0 so that like ones are neighbours.
   `skipped` counts the events of earlier sequences, so slots that are numbered on from it are unique. #}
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
