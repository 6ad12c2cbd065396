{# The rows that may still lead to a result. #}
SELECT *
FROM {{ relation }} AS tested
WHERE {{ tests | map(attribute='sql') | join('\n    AND ') }}
