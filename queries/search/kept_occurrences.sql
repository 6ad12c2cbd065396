{# The occurrences of viable items in the baskets that could hold a result. #}
SELECT *
FROM {{ task.occurrences }}
WHERE basket IN (SELECT basket FROM {{ baskets }} AS baskets)
    AND item IN (SELECT item FROM {{ task.items }})
