-- A row is a column, with two of its values that differ only in letter case or width, a final point, the
-- spaces around them or how their accents are stored. Truth values are left out, since FLAGS reads them in any case.
WITH cells AS (
    SELECT DISTINCT
        unnest(range({{ columns | length }})) AS position,
        unnest([{{ columns | map(attribute="stored_as") | join(", ") }}]) AS value
    FROM {{ rows }}
),

narrowed AS (
    SELECT
        *,
        CASE
            WHEN strlen(value) = length(value) THEN value
            ELSE translate(nfc_normalize(value), {{ wide | text }}, {{ narrow | text }})
        END AS narrow
    FROM cells
    WHERE lower(value) NOT IN ('true', 'false', 't', 'f', 'yes', 'no', 'y', 'n')
),

pairs AS (
    SELECT position, min(value) AS one, max(value) AS other
    FROM narrowed
    GROUP BY position, rtrim(lower(trim(narrow)), '.')
    HAVING count(*) > 1
)

SELECT position, min(one), arg_min(other, one)
FROM pairs
GROUP BY position
ORDER BY position
