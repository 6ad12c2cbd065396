{# The source rows that belong to a basket. #}
{% if baskets %}
SELECT baskets.part, baskets.basket, copied.*
FROM {{ snapshot }} AS copied
JOIN {{ baskets }} AS baskets ON TRUE
    {% for key in keys %}
    AND copied.{{ key }} = baskets.{{ key }}
    {% endfor %}
    {% for key in partition_keys %}
    AND {{ sql.same('copied.' ~ key, 'baskets.' ~ key) }}
    {% endfor %}
{% else %}
SELECT 0 AS part, CAST(k0 AS BIGINT) AS basket, copied.*
FROM {{ snapshot }} AS copied
{% endif %}
WHERE copied.{{ required | join(' IS NOT NULL AND copied.') }} IS NOT NULL
{% if target and not baskets %}
    AND {{ target }} IS NOT NULL
{% endif %}
