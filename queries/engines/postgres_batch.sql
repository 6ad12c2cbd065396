{# The next rows of a temp table, each with its place in it. #}
SELECT *, ctid
FROM {{ table }}
WHERE ctid > '{{ last }}'
LIMIT {{ rows }}
