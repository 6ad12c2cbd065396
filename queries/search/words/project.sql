{# The bits of the nodes `needed`: those that their parent and its sibling share. #}
SELECT
    needed.id AS node,
{% for index in range(words) %}
    a.b{{ index }} & b.b{{ index }} AS b{{ index }},
{% endfor %}
    a.word
FROM {{ sql.spread(data, '*', 2) }} AS a
JOIN {{ needed }} AS needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.word = a.word
WHERE ({% for index in range(words) %}{{ ' | ' if index }}(a.b{{ index }} & b.b{{ index }}){% endfor %}) <> 0
