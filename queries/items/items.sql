{# One row per coded item, with its exact count and all that an aggregate may name. #}
SELECT
    codes.item,
    codes.part,
    coalesce(counts.n, 0) AS n,
    codes.label AS item_label,
    coalesce(counts.n, 0) AS item_n,
    {{ sql.double('coalesce(counts.n, 0)') }} / nullif(codes.n_total, 0) AS item_support,
{% for name in attributes %}
    codes.{{ name }},
{% endfor %}
{% if attribute is none %}
    codes.item_attribute,
    codes.item_value,
    codes.item_lower,
    codes.item_upper,
    codes.is_target,
    coalesce(codes.item_level, 1) AS item_level
{% else %}
    {{ attribute | text }} AS item_attribute,
    1 AS item_level
{% endif %}
FROM {{ codes }} AS codes
LEFT JOIN (
    SELECT item, count({{ 'DISTINCT basket' if timed else '*' }}) AS n
    FROM {{ occurrences }}
    GROUP BY item
) AS counts ON counts.item = codes.item
