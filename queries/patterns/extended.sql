{# The patterns, with further columns. #}
SELECT patterns.*{% for column in columns %}, added.{{ column }}{% endfor %}

FROM {{ patterns }} AS patterns
LEFT JOIN {{ values }} AS added ON added.pattern = patterns.pattern
