{# The patterns that have candidates, and so need their ends kept. #}
SELECT pattern, parent, item, joins
FROM {{ level }}
WHERE pattern IN (SELECT parent FROM {{ candidates }})
