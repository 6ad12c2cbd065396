{# One row per set to count. Given the `known` level below, only those whose subsets are all in it. #}
{% if known %}
WITH joined AS {{ joined }},
subsets AS (
    SELECT parent, sibling, slot, {{ coding.canonical(coding.without('items', 'removed')) }} AS items
    FROM (SELECT joined.*, {{ sql.unnest(coding.members('prefix')) }} AS removed FROM joined) AS removals
),
known AS (
    {% for nodes in known %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ coding.canonical('items') }} AS items FROM {{ nodes }}
    {% endfor %}
)
SELECT parent, sibling, slot
FROM subsets
LEFT JOIN known ON known.items = subsets.items
GROUP BY parent, sibling, slot
HAVING count(known.items) = count(*)
{% else %}
SELECT parent, sibling, slot
FROM {{ joined }} AS joined
{% endif %}
