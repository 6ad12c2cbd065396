{# One row per pair of nodes, with a bit for each sequence in which the target is its item's first event after
   the source. A match is found by following links, for a whole block of sequences at once. #}
{% set nodes_per_block = longest * stride %}
SELECT
{% for word in range(words) %}
    w{{ word }},
{% endfor %}
    {{ sql.quotient('pair', nodes_per_block) }} AS source,
    {{ sql.quotient('pair', nodes_per_block ** 2) }} * {{ nodes_per_block }} + pair % {{ nodes_per_block }} AS target
FROM (
    SELECT
{% for word in range(words) %}
        bit_or(w{{ word }}) AS w{{ word }},
{% endfor %}
        {{ sql.sparse('sources.first_pair + targets.node') }} AS pair
    FROM (
        SELECT targets.*, {{ sql.series('previous', 'slot - 1') }} AS passed
        FROM (
            SELECT
{% for word in range(words) %}
                CASE WHEN word = {{ word }} THEN mark ELSE 0 END AS w{{ word }},
{% endfor %}
                node % {{ nodes_per_block }} AS node,
                previous,
                slot
            FROM {{ sql.spread(nodes, '*') }} AS nodes
        ) AS targets
    ) AS targets
    JOIN (SELECT slot, node * {{ nodes_per_block }} AS first_pair FROM {{ nodes }}) AS sources
        ON sources.slot = {{ sql.dense('targets.passed', slots) }}
    GROUP BY {{ words + 1 }}
) AS links
