{# The number of baskets by pattern and target. A target may have several rows. #}
SELECT ends.pattern, counts.value, counts.n
FROM (
{% for level in levels %}
    {{ 'UNION ALL ' if not loop.first }}SELECT node, value, n FROM {{ level }}
{% endfor %}
) AS counts
JOIN (SELECT node, {{ sql.unnest('patterns') }} AS pattern FROM {{ nodes }}) AS ends ON ends.node = counts.node
