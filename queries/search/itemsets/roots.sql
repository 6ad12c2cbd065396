{# The nodes of one item, in the order of the search. Rare items come first, as they have the fewest baskets
   to carry. A root's class is its partition, or the part of it that a condition keeps apart. #}
{% set class = 'part' ~ (', ' ~ pruning.lane if pruning.lane else '') %}
{% set order = (pruning.order | list + ['n ASC', 'item ASC']) | join(', ') %}
WITH ranked AS (
    SELECT
        row_number() OVER (ORDER BY {{ class.replace(',', ' ASC,') }} ASC, {{ order }}) AS id,
        dense_rank() OVER (ORDER BY {{ class.replace(',', ' ASC,') }} ASC) AS parent,
        items.*
    FROM {{ items }} AS items
)
SELECT
    id,
    parent,
    part,
    item,
    item AS root,
    CAST(id - min(id) OVER (PARTITION BY parent) AS INTEGER) AS slot,
    id AS turn,
    n,
    n_total,
{% for feature in pruning.features %}
    {{ feature }},
{% endfor %}
{% for name, state in pruning.states.items() %}
    {{ state.start }} AS {{ name }},
{% endfor %}
    FALSE AS is_perfect,
    {{ coding.empty() }} AS perfect,
    {{ coding.single('item') }} AS items
FROM ranked
