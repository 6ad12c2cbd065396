-- One row per basket that holds a coded item. A code may repeat.
SELECT list(codes.code) AS codes
FROM {{ source }} AS lines
JOIN codes ON codes.value = lines.{{ item }}
GROUP BY lines.basket
