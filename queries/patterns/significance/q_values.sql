{# One row per pattern that has a p-value, with Benjamini and Hochberg's adjustment within its partition.
   `family` (part, tests) counts the tests, if there were more than these. The others have a p-value of 1. #}
SELECT pattern, least(min(p_value * (tests / standing)) OVER (PARTITION BY part ORDER BY p_value DESC), 1) AS q_value
FROM (
    SELECT
        pattern,
        patterns.part,
        p_value,
        {{ sql.double('family.tests' if family else 'count(*) OVER (PARTITION BY patterns.part)') }} AS tests,
        count(*) OVER (PARTITION BY patterns.part ORDER BY p_value ASC) AS standing
    FROM {{ patterns }} AS patterns
{% if family %}
    JOIN {{ family }} AS family ON family.part = patterns.part
{% endif %}
    WHERE p_value IS NOT NULL
) AS ranked
