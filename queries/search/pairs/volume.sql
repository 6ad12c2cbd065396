{# How many pairs the baskets hold, and the lowest threshold. #}
SELECT
    coalesce(sum(0.5e0 * {{ sql.length('roots') }} * {{ sql.length('roots') }}), 0),
    (SELECT min(min_n) FROM {{ thresholds }})
FROM {{ baskets }}
