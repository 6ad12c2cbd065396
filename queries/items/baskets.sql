{# One row per basket, empty ones too, with the key that the user knows it by. #}
{% if groups %}
SELECT
    parts.part,
    grouped.rowid AS basket,
    {{ sql.struct(labels) if keys | length > 1 else 'k0' }} AS basket_key,
    {% for key in partition_keys + keys + (['target'] if target else []) %}
    grouped.{{ key }}{{ ',' if not loop.last }}
    {% endfor %}
FROM {{ groups }} AS grouped
JOIN {{ parts }} AS parts ON TRUE
    {% for key in partition_keys %}
    AND {{ sql.same('grouped.' ~ key, 'parts.' ~ key) }}
    {% endfor %}
    {% if target %}
WHERE grouped.target IS NOT NULL
    {% endif %}
{% elif target %}
SELECT 0 AS part, CAST(k0 AS BIGINT) AS basket, k0 AS basket_key, {{ target }} AS target
FROM {{ snapshot }}
WHERE {{ target }} IS NOT NULL
{% else %}
SELECT DISTINCT 0 AS part, CAST(k0 AS BIGINT) AS basket, k0 AS basket_key
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
{% endif %}
