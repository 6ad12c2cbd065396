{# One row per frequent set: each node alone, and with each subset of its perfect items. #}
SELECT part, {{ coding.canonical('items') }} AS items, size, n
FROM {{ nodes }} AS nodes
{% if subsets %}
UNION ALL
SELECT part, {{ coding.canonical(coding.union('items', 'added')) }} AS items, size + added_size AS size, n
FROM {{ nodes }} AS nodes
JOIN (
    {% for table in subsets %}
    {{ 'UNION ALL ' if not loop.first }}SELECT perfect, added, {{ loop.index }} AS added_size FROM {{ table }}
    {% endfor %}
) AS subsets ON subsets.perfect = nodes.perfect
WHERE {{ coding.size('nodes.perfect') }} > 0 AND size + added_size <= {{ max_size }}
{% endif %}
