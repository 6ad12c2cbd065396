{# The edges that lead from a node to one that is below it, and so lie on a cycle. #}
SELECT {{ sql.text('edges.child') }} AS child, min({{ sql.text('edges.parent') }}) AS parent
FROM {{ edges }} AS edges
JOIN {{ closure }} AS closure ON closure.node = edges.parent AND closure.ancestor = edges.child
GROUP BY edges.child
