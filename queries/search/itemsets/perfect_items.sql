{# One row per distinct set of perfect items and item in it. `room` is how many a size bound lets a node take. #}
SELECT perfect, room, {{ sql.unnest(coding.members('perfect')) }} AS item
FROM (
    SELECT perfect, {{ max_size }} - min(size) AS room
    FROM {{ nodes }} AS nodes
    WHERE {{ coding.size('perfect') }} > 0
    GROUP BY perfect
) AS distinct_sets
