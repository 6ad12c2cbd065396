{# The most items in any antecedent. #}
SELECT coalesce(max({{ sql.length('antecedent') }}), 1) FROM {{ rules }} AS rules
