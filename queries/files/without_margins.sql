-- A row is a row of a file, other than its first (min) or its last (max).
SELECT *
FROM {{ rows }}
{% for end in ends %}
{{ 'WHERE' if loop.first else '    AND' }} rowid <> (SELECT {{ end }}(rowid) FROM {{ rows }})
{% endfor %}
