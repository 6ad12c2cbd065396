{# One row per item of each partition, from every form, with what conditions ask about it. Only those read the rows. #}
{% from 'items/forms/shared.sql' import matches %}
{% set details = ['item_attribute', 'item_value', 'item_level', 'item_lower', 'item_upper'] %}
SELECT
    part,
    label,
{% for name in details %}
    min({{ name }}) AS {{ name }},
{% endfor %}
{% include 'items/attributes.sql' %}
    min(form) >= {{ first_target }} AS is_target,
    min(form) <> max(form) AS is_shared,
    sum(mentions) AS mentions
FROM (
{% for mapping in mappings %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ loop.index0 }} AS form, mapped.part, label, {{ (details + asked) | join(', ') }}, {{ '1 AS ' if plain or nested }}mentions
    FROM {{ mapping.items }} AS mapped
    {% if plain or nested %}
    JOIN {{ mapping.mentions }} AS mentions ON {{ matches(mapping, partitioned) }}
    {% endif %}
{% endfor %}
) AS given
GROUP BY part, label
