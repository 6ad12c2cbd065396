{# One row per basket and root worth extending. The tails sum up the roots that come later in the basket. #}
SELECT *
FROM (
    SELECT
{% if task.pruning.anchor_tests %}
    {% for name, aggregate in task.pruning.tails.items() %}
        {{ aggregate }} OVER later AS {{ name }},
    {% endfor %}
    {% for feature in task.pruning.features %}
        roots.{{ feature }},
    {% endfor %}
        roots.n_total,
{% endif %}
        occurrences.basket,
        roots.parent AS class,
        roots.id AS root
    FROM {{ task.occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% if task.pruning.anchor_tests %}
    WINDOW later AS (
        PARTITION BY occurrences.basket ORDER BY roots.id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
{% endif %}
) AS starts
{% if extended is not sameas roots %}
WHERE root IN (SELECT id FROM {{ extended }} AS extended)
{% endif %}
