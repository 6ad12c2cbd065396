{# As candidates, the prefixes that are whole patterns, or those that go on. #}
SELECT DISTINCT prefix AS pattern, parent, item, joins
FROM {{ paths }}
WHERE {{ 'NOT ' if not whole }}is_whole
