{# The rows that have a value. #}
SELECT *
FROM {{ rows }}
WHERE coalesce({% for index in range(width) %}c{{ index }}, {% endfor %}NULL) IS NOT NULL
