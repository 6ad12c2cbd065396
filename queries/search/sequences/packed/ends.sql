{# One row per pattern and shelf where it occurs, with the slots where it ends. #}
SELECT {% for word in range(words) %}w{{ word }}, {% endfor %}pattern, shelf
FROM {{ matches }} AS matches
WHERE (w0{% for word in range(1, words) %} | w{{ word }}{% endfor %}) <> 0
