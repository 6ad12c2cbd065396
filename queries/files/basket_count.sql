-- The one row counts the baskets, and says whether each is a single row with its items listed in one cell.
SELECT
    count(*),
    max(row_count) = 1 AND bool_or(has_comma)
FROM (
    SELECT
        count(*) AS row_count,
        bool_or(CASE WHEN typeof({{ item }}) = 'VARCHAR' THEN contains(CAST({{ item }} AS VARCHAR), ',') END) AS has_comma
    FROM {{ rows }}
    GROUP BY {{ keys }}
)
