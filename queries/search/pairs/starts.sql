{# One row per basket and root in it that is worth extending. The tails sum up the roots that come later in the
   basket. #}
SELECT *
FROM (
    SELECT
{% if pruning.anchor_tests %}
    {% for name, aggregate in pruning.tails.items() %}
        {{ aggregate }} OVER later AS {{ name }},
    {% endfor %}
    {% for feature in pruning.features %}
        roots.{{ feature }},
    {% endfor %}
        roots.n_total,
{% endif %}
        occurrences.basket,
        roots.item,
        roots.parent AS class,
        roots.id AS parent
    FROM {{ occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% if pruning.anchor_tests %}
    WINDOW later AS (
        PARTITION BY occurrences.basket ORDER BY roots.id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
{% endif %}
) AS starts
{% if extended is not sameas roots %}
WHERE parent IN (SELECT id FROM {{ extended }} AS extended)
{% endif %}
