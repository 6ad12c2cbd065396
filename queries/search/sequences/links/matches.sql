{# Rows of a candidate, a node, and the sequences in which the candidate's first match ends at that node.
   The last join's key is computed from the two tables before it, which keeps any optimizer to this order. #}
SELECT
{% for word in range(words) %}
    ends.w{{ word }} & links.w{{ word }} AS w{{ word }},
{% endfor %}
    candidates.pattern,
    links.target AS node
FROM {{ sql.spread(ends, '*', 5) }} AS ends
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ links }} AS links ON links.link = ends.node * {{ stride }} + candidates.item
