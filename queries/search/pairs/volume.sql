{# The last root that starts a pair, how many roots and pairs the baskets hold, and the longest basket. #}
WITH sizes AS (SELECT basket, {{ sql.length('roots') }} AS size FROM {{ baskets }})
SELECT
{% if anchors %}
    (SELECT coalesce(max(parent), 0) FROM {{ anchors }}),
{% else %}
    {{ roots.rows }},
{% endif %}
    coalesce(sum({{ sql.double('size') }}), 0),
    coalesce(sum(least({{ sql.double('size') }} / 2, {{ 'coalesce(anchors.parents, 0)' if anchors else 'size' }}) * (size - 1)), 0),
    coalesce(max(size), 0)
FROM sizes
{% if anchors %}
LEFT JOIN (SELECT basket, count(*) AS parents FROM {{ anchors }} GROUP BY basket) AS anchors ON anchors.basket = sizes.basket
{% endif %}
