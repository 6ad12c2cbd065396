{# The items, counted in the baskets that are left. #}
SELECT items.item, items.part, counts.n{% for feature in task.pruning.features %}, items.{{ feature }}{% endfor %}

FROM {{ task.items }} AS items
JOIN (
    SELECT item, count({{ 'DISTINCT basket' if task.is_timed else '*' }}) AS n
    FROM {{ task.occurrences }}
    GROUP BY item
) AS counts ON counts.item = items.item
