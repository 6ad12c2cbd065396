{# One row per node. It stands for its items plus any subset of `perfect`, all with the count n. A node takes
   the perfect items of its class, but a perfect one only those after it, so that no set is met twice. #}
WITH children AS {{ children }}
SELECT
    id, children.parent, sibling, part, item, root, slot, turn, n, n_total, is_perfect, items,
{% for name in pruning.features | list + pruning.states | list %}
    {{ name }},
{% endfor %}
{% if growth.sets_aside %}
    CASE
        WHEN class.own IS NULL THEN inherited
        WHEN is_perfect THEN {{ coding.canonical(coding.union('inherited', coding.above('class.own', 'item'))) }}
        ELSE {{ coding.canonical(coding.union('inherited', 'class.own')) }}
    END AS perfect
FROM children
LEFT JOIN (
    SELECT {{ sql.sparse('parent') }} AS parent, {{ coding.gather('item') }} AS own, min(item) AS first_item
    FROM children
    WHERE is_perfect
    GROUP BY 1
) AS class ON class.parent = children.parent
    {% if growth.is_condensed %}
{# The first perfect node takes all the others, so none of those can be closed. #}
WHERE NOT is_perfect OR item = class.first_item
    {% endif %}
{% else %}
    inherited AS perfect
FROM children
{% endif %}
