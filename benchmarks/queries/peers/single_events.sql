-- One row per frequent one-item sequence.
SELECT code, count(DISTINCT sequence) AS n
FROM records
JOIN codes ON codes.value = records.item
GROUP BY code
HAVING n >= {{ n }}
