-- The one row counts the baskets. If each is a single row with its items listed in one cell, it also says
-- whether those lists are in brackets.
SELECT
    count(*),
    CASE WHEN max(row_count) = 1 AND bool_or(contains(cell, ',')) THEN bool_and(cell LIKE '[%]') END
FROM (
    SELECT
        count(*) AS row_count,
        any_value(CASE WHEN typeof({{ item }}) = 'VARCHAR' THEN CAST({{ item }} AS VARCHAR) END) AS cell
    FROM {{ rows }}
    GROUP BY {{ keys }}
)
