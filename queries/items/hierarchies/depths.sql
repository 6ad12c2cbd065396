{# The nodes below the roots, with the number of nodes on a path that leads down to each. The bound on that number
   only ends a cycle in a script, which has nobody to report it to. #}
{% if known %}
SELECT edges.child AS node, known.depth + 1 AS depth
FROM {{ known }} AS known
JOIN {{ edges }} AS edges ON edges.parent = known.node
WHERE known.depth <= (SELECT count(*) FROM {{ edges }})
{% else %}
SELECT DISTINCT edges.child AS node, 2 AS depth
FROM {{ edges }} AS edges
WHERE NOT EXISTS (SELECT 1 FROM {{ edges }} AS above WHERE above.child = edges.parent)
{% endif %}
