{# The patterns that have candidates, and so need their ends kept. #}
SELECT pattern, parent, item, joins
FROM {{ level.patterns }}
WHERE pattern IN (SELECT parent FROM {{ candidates }})
