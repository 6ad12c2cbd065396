{# One row per basket and pair of roots in it; given `full`, only for the pairs in a full bucket. #}
{% set carried = ['parent', 'place', 'first_bucket'] + (['word'] if words else []) %}
WITH anchored AS (
    SELECT
        baskets.roots,
        anchors.root AS parent,
        anchors.place,
{% if words %}
        CAST({{ sql.quotient('place', 63 * words) }} AS INTEGER) AS word,
{% endif %}
{% for index in range(words) %}
        CASE WHEN place % {{ words }} = {{ index }} THEN {{ sql.bit(sql.quotient('place', words) ~ ' % 63') }} ELSE 0 END
            AS b{{ index }},
{% endfor %}
        CAST(CAST(anchors.root AS BIGINT) * {{ stride }} % {{ buckets }} AS INTEGER) AS first_bucket
    FROM {{ anchors }} AS anchors
    JOIN {{ baskets }} AS baskets
        ON baskets.basket = anchors.basket{{ ' AND baskets.class = anchors.class' if has_lanes }}
{% if full and dialect == 'postgres' %}
        AND anchors.root IN (SELECT unnest(parents) FROM {{ full }})
{% endif %}
{% if batches > 1 %}
    WHERE anchors.root % {{ batches }} = {{ batch }}
{% endif %}
),
instances AS (
    SELECT *
    FROM (
        SELECT {{ carried | join(', ') }}{% for index in range(words) %}, b{{ index }}{% endfor %},
            {{ sql.unnest('roots') }} AS sibling
        FROM anchored
    ) AS partners
    WHERE sibling > parent
)
SELECT instances.*, CAST(parent AS BIGINT) * {{ stride }} + sibling AS pair
FROM instances
{% if full %}
JOIN {{ sql.lookup(full, 'bucket') }} AS buckets ON buckets.bucket = (first_bucket + sibling) % {{ buckets }}
{% endif %}
