{# No row, but the columns of a query. #}
SELECT *
FROM (
{{ query }}
) AS described
LIMIT 0
