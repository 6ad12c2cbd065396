{# Each node with its parents or, given some of its ancestors, with theirs. #}
{% if known %}
SELECT known.node, edges.parent AS ancestor
FROM {{ known }} AS known
JOIN {{ edges }} AS edges ON edges.child = known.ancestor
{% else %}
SELECT child AS node, parent AS ancestor FROM {{ edges }}
{% endif %}
