{# One row per sequential pattern. #}
SELECT part, steps AS elements_coded, {{ coding.members('steps') }} AS items_coded, size, length, n
FROM {{ found }} AS found
