{# The number of baskets by node and target. Unless `merges`, a target has a row for each of its words. #}
{% if merges %}
SELECT node, value, CAST(sum({{ sql.popcount('bits') }}) AS BIGINT) AS n FROM {{ bits }} GROUP BY node, value
{% else %}
SELECT node, value, {{ sql.popcount('bits') }} AS n FROM {{ bits }}
{% endif %}
