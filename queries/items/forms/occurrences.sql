{# One row per basket and item in it and, for sequences, time, from every form. #}
{% from 'items/forms/shared.sql' import matches %}
{% for mapping in mappings %}
{{ 'UNION ALL ' if not loop.first }}SELECT {{ 'DISTINCT ' if may_repeat }}mentions.basket, mapped.item{{ ', mentions.time' if timed }}
FROM {{ mapping.mentions }} AS mentions
JOIN (
    SELECT given.part, given.{{ mapping.keys | join(', given.') }}, codes.item
    FROM {{ mapping.items }} AS given
    JOIN {{ codes }} AS codes ON codes.part = given.part AND codes.label = given.label
) AS mapped ON {{ matches(mapping, partitioned) }}
{% endfor %}
