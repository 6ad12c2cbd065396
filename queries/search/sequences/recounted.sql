{# The patterns that are still frequent by their new counts. #}
SELECT patterns.part, patterns.steps, patterns.size, patterns.length, counts.n
FROM {{ patterns }} AS patterns
JOIN {{ counts }} AS counts ON counts.pattern = patterns.pattern
JOIN {{ thresholds }} AS thresholds ON thresholds.part = patterns.part
WHERE counts.n >= thresholds.min_n
