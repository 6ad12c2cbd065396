{# One row per basket. Its rowid stands for keys that aren't a single integer. #}
SELECT {{ (partition_keys + keys) | join(', ') }}{{ ', %s AS target' % target if target }}
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
{% if is_grouped %}
GROUP BY {{ (partition_keys + keys) | join(', ') }}
{% endif %}
