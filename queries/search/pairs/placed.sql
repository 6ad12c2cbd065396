{# One row per basket and root in it. `place` numbers each root's baskets, and the tails sum up the roots that
   come later in the basket. #}
SELECT
    occurrences.basket,
    roots.parent AS class,
    CAST(roots.id AS INTEGER) AS root,
{% if task.pruning.anchor_tests %}
    {% for name, aggregate in task.pruning.tails.items() %}
    {{ aggregate }} OVER later AS {{ name }},
    {% endfor %}
    {% for feature in task.pruning.features %}
    roots.{{ feature }},
    {% endfor %}
    roots.n_total,
{% endif %}
    {{ 'TRUE' if extended is sameas roots else 'roots.id IN (SELECT id FROM %s AS extended)' % extended }} AS is_extended,
    row_number() OVER (PARTITION BY roots.id {{ sql.any_order }}) - 1 AS place
FROM {{ task.occurrences }} AS occurrences
JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% if task.pruning.anchor_tests %}
WINDOW later AS (
    PARTITION BY occurrences.basket ORDER BY roots.id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
)
{% endif %}
