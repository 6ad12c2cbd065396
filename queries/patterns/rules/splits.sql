{# One row per way to move one more item to the consequent. Items move in rising order, so no split is met twice. #}
{% set movable = 'antecedent' if shorter else 'items' %}
SELECT
    part,
    items,
    size,
    movers.n,
    moved,
    consequents.n AS n_moved,
    {{ coding.without(movable, 'moved') }} AS antecedent,
    {{ coding.union('consequent', coding.single('moved')) if shorter else coding.single('moved') }} AS consequent
FROM (
    SELECT
        part, items, size, n, {{ 'antecedent, consequent, last_moved, ' if shorter }}
        {{ sql.unnest(coding.members(movable)) }} AS moved
    FROM {{ sql.spread(shorter or sets, '*') }} AS sets
    WHERE {{ coding.size(movable) }} > 1
) AS movers
JOIN {{ consequents }} AS consequents ON consequents.item = movers.moved
{% if shorter %}
WHERE moved > last_moved
{% endif %}
