{# A query's rows, under other column names. #}
SELECT *
FROM (
{{ query }}
) AS renamed ({{ names | map('name') | join(', ') }})
