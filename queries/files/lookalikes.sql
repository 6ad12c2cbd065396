-- The row, if there is one, holds two values that differ only in letter case, letter width or a final point.
SELECT min(value), max(value)
FROM (SELECT DISTINCT {{ column.stored_as }} AS value FROM {{ rows }})
GROUP BY rtrim(lower(
    CASE WHEN strlen(value) = length(value) THEN value ELSE translate(value, {{ wide | text }}, {{ narrow | text }}) END
), '.')
HAVING count(*) > 1
ORDER BY 1
LIMIT 1
