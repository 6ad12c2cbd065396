-- A row is a file that matches the pattern.
SELECT file
FROM glob({{ pattern | text }})
ORDER BY file
