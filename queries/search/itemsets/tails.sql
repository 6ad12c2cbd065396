{# Each node, with the most that its later siblings could add to it. #}
SELECT
{% for name, aggregate in pruning.tails.items() %}
    {{ aggregate }} OVER later AS {{ name }},
{% endfor %}
    {{ size }} AS size,
    nodes.*
FROM {{ nodes }} AS nodes
WINDOW later AS (PARTITION BY parent ORDER BY turn DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
