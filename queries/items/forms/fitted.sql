{# One row per fitted value, after the keys of its partition, all as text. #}
SELECT {% for key in keys %}{{ sql.text('parts.' ~ key) }} AS {{ key }}, {% endfor %}{{ sql.text('fitted.value') }} AS written
FROM {{ values }} AS fitted
JOIN {{ parts }} AS parts ON parts.part = fitted.part
ORDER BY fitted.part ASC, fitted.value ASC
