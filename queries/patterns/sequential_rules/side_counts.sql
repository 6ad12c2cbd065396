{# One row per side, with the number of sequences that hold it. #}
SELECT sides.steps, counts.n
FROM {{ sides }} AS sides
JOIN {{ counts }} AS counts ON counts.pattern = sides.pattern
