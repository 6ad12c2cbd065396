{# One row per basket and root that may start a pair in it. #}
SELECT basket, item, class, CAST(parent AS INTEGER) AS parent FROM {{ starts }} AS starts
