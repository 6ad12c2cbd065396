{# One row per partition, with the most rules that it can have tested. #}
SELECT part, CAST(sum(tests) AS BIGINT) AS tests FROM {{ by_size }} AS by_size
{% if max_size is not none %}
WHERE size <= {{ max_size }}
{% endif %}
GROUP BY part
