{# How many pairs the baskets hold, the longest basket, the lowest threshold, and the last root that starts a pair. #}
SELECT
    coalesce(sum(0.5e0 * {{ sql.length('roots') }} * {{ sql.length('roots') }}), 0),
    coalesce(max({{ sql.length('roots') }}), 0),
    (SELECT min(min_n) FROM {{ thresholds }}),
    (SELECT coalesce(max(root), 0) FROM {{ anchors }})
FROM {{ baskets }}
