{# A label that two forms give. #}
SELECT label FROM {{ catalog }} WHERE is_shared ORDER BY label ASC LIMIT 1
