{# One row per node and later sibling: the set that holds both, before it is counted. #}
SELECT
    a.id AS parent,
    b.id AS sibling,
    b.slot,
{% if pruning.pattern_tests %}
    {% for name, state in pruning.states.items() %}
    {{ state.step }} AS {{ name }},
    {% endfor %}
    {{ size }} AS size,
    least(a.n, b.n) AS n,
    a.n_total,
{% endif %}
{% if growth.checks_subsets %}
    a.items AS prefix,
    {{ coding.union('a.items', coding.single('b.item')) }} AS items,
{% endif %}
    b.item
FROM {{ extendable }} AS a
JOIN {{ nodes }} AS b ON b.parent = a.parent AND b.turn > a.turn
{% if is_raised %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = a.part AND least(a.n, b.n) >= thresholds.min_n
{% endif %}
WHERE NOT a.is_perfect AND NOT b.is_perfect
{% if conflicts %}
    AND NOT EXISTS (SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item)
{% endif %}
{% if batches.count > 1 %}
    AND {{ sql.hash('a.parent * 64 + ' ~ (sql.quotient('a.slot', 64) if batches.split_classes else 0)) }}
        % {{ batches.count }} = {{ batch }}
{% endif %}
