-- The one row counts the rows, then each column's distinct values.
SELECT
    count(*),
    {% for column in columns %}
    count(DISTINCT {{ column.stored_as }}),
    {% endfor %}
FROM {{ rows }}
