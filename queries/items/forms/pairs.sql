{# Pairs of labels, as pairs of item numbers. #}
WITH coded AS (
    SELECT items.item, others.item AS other
    FROM (
{% for some in pairs %}
        {{ 'UNION ALL ' if not loop.first }}SELECT part, label, other FROM {{ some }} AS related
{% endfor %}
    ) AS pairs
    JOIN {{ codes }} AS items ON items.part = pairs.part AND items.label = pairs.label
    JOIN {{ codes }} AS others ON others.part = pairs.part AND others.label = pairs.other
)
SELECT DISTINCT item, other FROM coded
{% if both_ways %}
UNION
SELECT other AS item, item AS other FROM coded
{% endif %}
