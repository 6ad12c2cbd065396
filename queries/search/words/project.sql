{# The bits of the nodes that some candidate needs: those that their parent and its sibling share. #}
WITH needed AS (
    SELECT id, parent, sibling
    FROM {{ nodes }}
    WHERE id IN (SELECT parent FROM {{ candidates }} UNION ALL SELECT sibling FROM {{ candidates }})
)
SELECT
    needed.id AS node,
{% for index in range(words) %}
    a.b{{ index }} & b.b{{ index }} AS b{{ index }},
{% endfor %}
    a.word
FROM {{ sql.spread(data, '*') }} AS a
JOIN needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.word = a.word
WHERE ({% for index in range(words) %}{{ ' | ' if index }}(a.b{{ index }} & b.b{{ index }}){% endfor %}) <> 0
