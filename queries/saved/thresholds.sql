{# One row per partition that passes HAVING. Any count is wanted, even where there is no basket at all. #}
SELECT part, n_total, CAST(1 AS BIGINT) AS min_n
FROM {{ parts }} AS patterns
{% for condition in conditions %}
{{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
