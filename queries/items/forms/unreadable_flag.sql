{# A flag column, and a value in it that is neither true nor false. #}
SELECT input, {{ sql.text('value') }} AS written
FROM {{ readings }}
WHERE is_set IS NULL
ORDER BY input ASC, written ASC
LIMIT 1
