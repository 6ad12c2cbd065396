{# One row per basket and item in it and, for sequences, time. Repeated lines count once, and their amounts add up. #}
{% if amount %}
SELECT mentions.basket, codes.item, {{ sql.double('coalesce(sum(mentions.%s), 0)' % amount) }} AS amount
{% else %}
SELECT DISTINCT mentions.basket, codes.item{{ ', mentions.time' if timed }}
{% endif %}
FROM {{ mentions }} AS mentions
JOIN {{ codes }} AS codes ON codes.value = mentions.value{{ ' AND codes.part = mentions.part' if partitioned }}
{% if amount %}

GROUP BY mentions.basket, codes.item
{% endif %}
