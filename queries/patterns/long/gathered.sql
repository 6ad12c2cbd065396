{# One row per pattern, with its items as a list of structs. #}
SELECT pattern, {{ sql.collect_in_order(sql.struct(fields), 'turn') }} AS members
FROM {{ members }} AS members
GROUP BY pattern
