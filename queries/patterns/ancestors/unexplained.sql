{# The rules that no ancestor rule has explained so far. #}
SELECT *
FROM {{ rules }} AS rules
WHERE NOT EXISTS (
    SELECT 1 FROM {{ nearest }} AS nearest WHERE nearest.pattern = rules.pattern AND nearest.error <= {{ '%.17e' % tolerance }}
)
