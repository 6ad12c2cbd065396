-- A row is a column that isn't empty: its number of values, how many of them read back the same as an integer,
-- how many stand for a missing value, and the least and greatest of the others.
WITH cells AS (
    SELECT position, value, count(*) AS n
    FROM (
        SELECT
            unnest(range({{ columns | length }})) AS position,
            unnest([{{ columns | map(attribute="stored_as") | join(", ") }}]) AS value
        FROM {{ rows }}
    )
    WHERE value IS NOT NULL
    GROUP BY position, value
)

SELECT
    position,
    sum(n),
    sum(CASE WHEN CAST(TRY_CAST(value AS BIGINT) AS VARCHAR) = value THEN n ELSE 0 END),
    sum(CASE WHEN is_missing THEN n ELSE 0 END),
    min(value) FILTER (WHERE NOT is_missing),
    max(value) FILTER (WHERE NOT is_missing)
FROM (SELECT *, value IN ({{ missing | map("text") | join(", ") }}) AS is_missing FROM cells)
GROUP BY position
