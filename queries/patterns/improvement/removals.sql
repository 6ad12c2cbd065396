{# One row per rule and item of its antecedent, with the `shorter` antecedent that lacks the item. #}
SELECT {{ columns }}, {{ sql.filter('antecedent', 'member <> removed') }} AS shorter
FROM (SELECT rules.*, {{ sql.unnest('antecedent') }} AS removed FROM {{ rules }} AS rules) AS removals
