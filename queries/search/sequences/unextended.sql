{# The patterns that no frequent pattern of one more item contains or, if asked, contains with the same count. #}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ subsequences }} AS subsequences
    JOIN {{ patterns }} AS longer ON longer.pattern = subsequences.pattern
    WHERE subsequences.steps = patterns.steps{{ ' AND longer.n = patterns.n' if same_count }}
)
