{# One row per pattern and node, with the sequences in which its first match ends there. #}
SELECT {% for word in range(words) %}bit_or(w{{ word }}) AS w{{ word }}, {% endfor %}pattern, {{ sql.sparse('node') }} AS node
FROM {{ matches }} AS matches
WHERE (w0{% for word in range(1, words) %} | w{{ word }}{% endfor %}) <> 0
GROUP BY pattern, {{ sql.sparse('node') }}
