{# One row per basket and recommended item, in the order of the keys. #}
{% set order %}
    {%- for key in keys %}{{ sql.by_code_point('baskets.' ~ key, types['k%d' % loop.index0]) }} ASC, {% endfor -%}
    picks.rank ASC
{%- endset %}
SELECT
{% for name, value in outputs %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
{% if limit is none %}
FROM {{ picks }} AS picks
{% else %}
FROM (
    SELECT picks.*, row_number() OVER (PARTITION BY baskets.part ORDER BY {{ order }}) AS line
    FROM {{ picks }} AS picks
    JOIN {{ baskets }} AS baskets ON baskets.basket = picks.basket
) AS picks
{% endif %}
JOIN {{ offers }} AS patterns ON patterns.offer = picks.offer
JOIN {{ baskets }} AS baskets ON baskets.basket = picks.basket
{% if limit is not none %}
WHERE picks.line <= {{ limit }}
{% endif %}
ORDER BY baskets.part ASC, {{ order }}
