{# One row per partition, with its number of baskets. Without PARTITION BY there is one, part 0. #}
SELECT
{% if partition_keys %}
    CAST(row_number() OVER (ORDER BY
    {% for key in partition_keys %}
        {{ sql.by_code_point(key, types[key]) }} ASC NULLS LAST{{ ',' if not loop.last }}
    {% endfor %}
    ) AS INTEGER) AS part,
    {{ partition_keys | join(', ') }},
{% else %}
    0 AS part,
{% endif %}
{% if groups %}
    count(*) AS n_total
FROM {{ groups }}
    {% if target %}
WHERE target IS NOT NULL
    {% endif %}
{% else %}
    count({{ 'DISTINCT k0' if is_grouped else '*' }}) AS n_total
FROM {{ snapshot }}
WHERE {{ (required + ([target] if target else [])) | join(' IS NOT NULL AND ') }} IS NOT NULL
{% endif %}
{% if partition_keys %}
GROUP BY {{ partition_keys | join(', ') }}
{% endif %}
