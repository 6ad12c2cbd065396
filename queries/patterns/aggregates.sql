{# One row per pattern, with the aggregates over its items. #}
SELECT
{% for name, aggregate in aggregates.items() %}
    {{ aggregate }} AS {{ name }},
{% endfor %}
    pattern
FROM (
    SELECT pattern, member, place{{ ', %s AS item_side' % side if side }}
    FROM {{ sql.members(patterns, '*' if side else 'pattern', members) }} AS members
) AS members
JOIN {{ items }} AS items ON items.item = members.member
GROUP BY pattern
