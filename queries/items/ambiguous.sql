{# An item whose rows disagree about a column. #}
SELECT label, {{ name }}, {{ name }}_greatest
FROM {{ catalog }}
WHERE {{ name }} <> {{ name }}_greatest
ORDER BY label ASC
LIMIT 1
