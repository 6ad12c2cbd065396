{# Each pattern's items, as a list of their numbers. #}
SELECT pattern, {{ coding.members('items_coded') }} AS items FROM {{ patterns }}
