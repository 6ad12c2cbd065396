{# One row per frequent set that was just counted. `turn` orders it among its siblings. #}
{% set source = 'candidates' if candidates else 'counts' %}
SELECT
    counts.id,
    a.id AS parent,
    b.id AS sibling,
    a.part,
    b.item,
    a.root,
{% if needs_slots and not candidates %}
    CAST(row_number() OVER (PARTITION BY a.id ORDER BY b.id ASC) - 1 AS INTEGER) AS slot,
{% else %}
    b.slot,
{% endif %}
    {{ 'counts.n * 2147483648 + b.item' if growth.reorders else 'b.turn' }} AS turn,
    counts.n,
    a.n_total,
    {{ size }} AS size,
{% for feature in pruning.features %}
    b.{{ feature }},
{% endfor %}
{% for name, state in pruning.states.items() %}
    {{ state.step }} AS {{ name }},
{% endfor %}
    {{ 'counts.n = a.n' if growth.sets_aside else 'FALSE' }} AS is_perfect,
    a.perfect AS inherited,
    {{ coding.union('a.items', coding.single('b.item')) }} AS items
FROM (SELECT * FROM {{ counts }} AS counts WHERE n >= {{ least_n }}) AS counts
{% if candidates %}
JOIN (SELECT {{ sql.row_key(candidates) }} AS id, parent, sibling FROM {{ candidates }}) AS candidates
    ON candidates.id = counts.id
{% endif %}
JOIN {{ parents }} AS a ON a.id = {{ source }}.parent
JOIN {{ parents }} AS b ON b.id = {{ source }}.sibling
{% if thresholds.rows != 1 %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = a.part AND counts.n >= thresholds.min_n
{% endif %}
{% if conflicts and not candidates %}
WHERE NOT EXISTS (
    SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item
)
{% endif %}
