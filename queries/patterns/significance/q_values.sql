{# One row per pattern that has a p-value, with Benjamini and Hochberg's adjustment within its partition. #}
SELECT pattern, min(p_value * (tested / standing)) OVER (PARTITION BY part ORDER BY p_value DESC) AS q_value
FROM (
    SELECT
        pattern,
        part,
        p_value,
        {{ sql.double('count(*) OVER (PARTITION BY part)') }} AS tested,
        count(*) OVER (PARTITION BY part ORDER BY p_value ASC) AS standing
    FROM {{ patterns }} AS patterns
    WHERE p_value IS NOT NULL
) AS ranked
