{# Counts of lists, in the coding of the search. #}
SELECT {{ coding.from_list('items') }} AS items, n FROM {{ counts }}
