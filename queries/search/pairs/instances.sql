{# One row per basket and pair of roots in it; given `full`, only for the pairs in a full bucket. #}
{% set bits = [] %}
{% for index in range(words) %}{{ bits.append(', b%d' % index) or '' }}{% endfor %}
{% set carried = 'parent, place' ~ (', word' if words else '') ~ bits | join %}
WITH anchors AS (
    SELECT roots, anchor % 16777216 AS parent, {{ sql.quotient('anchor', 16777216) }} AS place
    FROM (
        SELECT roots, {{ sql.unnest('anchors') }} AS anchor
        FROM {{ sql.spread(baskets, 'roots, anchors') }} AS baskets
    ) AS anchors
{% if batches > 1 %}
    WHERE anchor % 16777216 % {{ batches }} = {{ batch }}
{% endif %}
),
marked AS (
    SELECT
{% if words %}
        CAST({{ sql.quotient('place', 63 * words) }} AS INTEGER) AS word,
{% endif %}
{% for index in range(words) %}
        CASE WHEN place % {{ words }} = {{ index }} THEN {{ sql.bit(sql.quotient('place', words) ~ ' % 63') }} ELSE 0 END
            AS b{{ index }},
{% endfor %}
        anchors.*
    FROM anchors
),
instances AS (
    SELECT {{ carried }}, sibling, parent * {{ stride }} + sibling AS pair
    FROM (SELECT {{ carried }}, {{ sql.unnest('roots') }} AS sibling FROM marked) AS partners
    WHERE sibling > parent
)
SELECT instances.*
FROM instances
{% if full %}
JOIN {{ full }} AS buckets ON buckets.bucket = instances.pair % {{ buckets }}
{% endif %}
