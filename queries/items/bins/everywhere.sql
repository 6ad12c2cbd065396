{# The same cut points in every partition. #}
SELECT parts.part, given.value FROM {{ parts }} AS parts CROSS JOIN {{ given }} AS given
