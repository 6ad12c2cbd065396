{# One row per basket, with the most that its items could add to a pattern. #}
SELECT summaries.*, thresholds.n_total
FROM (
    SELECT
{% for name, aggregate in pruning.tails.items() %}
        {{ aggregate }} AS {{ name }},
{% endfor %}
        min(items.part) AS part,
        occurrences.basket
    FROM {{ task.occurrences }} AS occurrences
    JOIN {{ task.items }} AS items ON items.item = occurrences.item
    GROUP BY occurrences.basket
) AS summaries
JOIN {{ task.thresholds }} AS thresholds ON thresholds.part = summaries.part
