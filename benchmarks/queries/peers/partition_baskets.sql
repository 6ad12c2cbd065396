-- One row per basket, with its items that are frequent in its partition.
WITH frequent AS (
    SELECT {{ key }}, code
    FROM records
    JOIN codes ON codes.value = records.{{ item }}
    GROUP BY {{ key }}, code
    HAVING count(*) >= {{ n }}
)
SELECT {{ key }}, list(code) AS codes
FROM records
JOIN codes ON codes.value = records.{{ item }}
SEMI JOIN frequent USING ({{ key }}, code)
GROUP BY {{ key }}, basket
ORDER BY {{ key }}
