{# One row per pair of nodes, with a bit for each sequence in which the target is its item's first event after
   the source. A match is found by following links, for a whole block of sequences at once. #}
SELECT
{% for word in range(words) %}
    bit_or(CASE WHEN targets.word = {{ word }} THEN targets.mark ELSE 0 END) AS w{{ word }},
{% endfor %}
    {{ sql.sparse('sources.node') }} AS source,
    targets.node AS target
FROM (
    SELECT node, word, mark, {{ sql.series('previous', 'slot - 1') }} AS passed
    FROM {{ sql.spread(nodes, '*') }} AS nodes
) AS targets
JOIN {{ nodes }} AS sources ON sources.slot = targets.passed
GROUP BY {{ sql.sparse('sources.node') }}, targets.node
