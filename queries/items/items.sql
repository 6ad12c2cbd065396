{# One row per coded item, with its exact count and all that an aggregate may name. #}
SELECT
    codes.item,
    codes.part,
    counts.n,
    codes.label AS item_label,
    counts.n AS item_n,
    {{ sql.double('counts.n') }} / codes.n_total AS item_support,
{% for name in attributes %}
    codes.{{ name }},
{% endfor %}
    {{ attribute | text }} AS item_attribute,
    1 AS item_level
FROM {{ codes }} AS codes
JOIN (
    SELECT item, count({{ 'DISTINCT basket' if timed else '*' }}) AS n
    FROM {{ occurrences }}
    GROUP BY item
) AS counts ON counts.item = codes.item
