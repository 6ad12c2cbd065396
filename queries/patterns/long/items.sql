{# The items of a result, numbered again in the order of their labels, with what is known of them. #}
SELECT
    CAST(row_number() OVER (ORDER BY {{ sql.by_code_point('item_label', type) }} ASC) AS INTEGER) AS item,
    0 AS part,
    described.*
FROM (
{% if details %}
    SELECT item_label{% for name in ['attribute', 'value', 'level', 'lower', 'upper'] %}, min(item_{{ name }}) AS item_{{ name }}{% endfor %}

    FROM {{ details }}
    GROUP BY item_label
{% else %}
    SELECT DISTINCT label AS item_label, {{ attribute | text }} AS item_attribute, 1 AS item_level
    FROM {{ members }}
{% endif %}
) AS described
