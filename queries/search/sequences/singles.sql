{# One row per frequent pattern of one item. #}
SELECT
    item AS pattern,
    0 AS parent,
    item AS suffix,
    item,
    0 AS joins,
    part,
    1 AS length,
{% for name, state in pruning.states.items() %}
    {{ state.start }} AS {{ name }},
{% endfor %}
{% if anchor %}
    is_anchor AS is_anchored,
{% endif %}
    CAST(n AS BIGINT) AS n,
    {{ sql.list('item') }} AS steps
FROM {{ items }}
