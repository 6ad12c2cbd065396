-- A row is the first or the last row of a file, after how far it stands from the first.
SELECT rowid - first, {% for index in range(width) %}c{{ index }}, {% endfor %}

FROM {{ rows }}, (SELECT min(rowid) AS first, max(rowid) AS last FROM {{ rows }})
WHERE rowid IN (first, last)
ORDER BY rowid
