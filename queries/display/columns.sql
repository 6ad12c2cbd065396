-- A row is a column of one of the user's tables or views, for the prompt to complete.
SELECT table_name, column_name
FROM information_schema.columns
WHERE table_schema NOT IN ('information_schema', 'pg_catalog')
ORDER BY table_name ASC, ordinal_position ASC
