-- The row, if there is one, holds a value that two readings take differently, and what each makes of it.
SELECT value, CAST({{ one.sql("value") }} AS VARCHAR), CAST({{ other.sql("value") }} AS VARCHAR)
FROM (SELECT DISTINCT {{ column.stored_as }} AS value FROM {{ rows }})
WHERE {{ one.sql("value") }} <> {{ other.sql("value") }}
ORDER BY value
LIMIT 1
