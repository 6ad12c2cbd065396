{# One row per pattern to count, with a number that is unique in its level. #}
SELECT
    CAST({{ before }} + row_number() OVER ({{ sql.any_order }}) AS INTEGER) AS pattern,
    parent,
    suffix,
    item,
    joins,
    part,
{% for name in pruning.states %}
    {{ name }},
{% endfor %}
{% if anchor %}
    is_anchored,
{% endif %}
    length
FROM {{ merged }} AS merged
