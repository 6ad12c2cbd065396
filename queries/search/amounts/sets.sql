{# One row per frequent set. #}
SELECT part, {{ coding.canonical('items') }} AS items, size, n FROM {{ nodes }} AS nodes
