{# One row per candidate: the weight of its parent's rows that hold its last item. #}
{% import 'search/masks/slots.sql' as slots %}
SELECT candidates.id, CAST(sum(weight) AS BIGINT) AS n
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS data
JOIN (
    SELECT {{ sql.row_key(candidates.table) }} AS id, parent, {{ slots.locate('slot') }} FROM {{ candidates.table }}
) AS candidates ON candidates.parent = data.node
WHERE {{ slots.holds(words) }}
GROUP BY candidates.id
