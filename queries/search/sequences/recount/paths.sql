{# One row per given pattern of at least this size. `prefix` is the same for those that agree so far. #}
SELECT
    steps.given,
{% if shorter %}
    CAST(dense_rank() OVER (ORDER BY shorter.prefix ASC, steps.item ASC, steps.joins ASC) AS INTEGER) AS prefix,
    shorter.prefix AS parent,
{% else %}
    steps.item AS prefix,
    0 AS parent,
{% endif %}
    steps.item,
    steps.joins,
    steps.is_whole
FROM {{ steps }} AS steps
{% if shorter %}
JOIN {{ shorter }} AS shorter ON shorter.given = steps.given
{% endif %}
WHERE steps.place = {{ size }}
