{# The occurrences in one slice of the baskets. #}
SELECT basket, item FROM {{ task.occurrences }} WHERE {{ sql.hash('basket') }} % {{ slices }} = {{ index }}
