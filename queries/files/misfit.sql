-- The one row holds a value that the reading doesn't fit.
SELECT min(value)
FROM (SELECT {{ column.stored_as }} AS value FROM {{ rows }})
WHERE value NOT IN ({{ missing | map("text") | join(", ") }})
    AND (NOT regexp_full_match(value, {{ reading.shape | text }}) OR {{ reading.sql("value") }} IS NULL)
