-- A row is a row of a file, with its columns named and typed.
SELECT
    {% for column in columns %}
    {{ column.sql }} AS {{ column.name | name }}{{ "," if not loop.last }}
    {% endfor %}
FROM {{ rows }}
