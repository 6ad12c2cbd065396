{# Each sequence, as the search writes it. #}
SELECT pattern, elements_coded AS steps FROM {{ patterns }}
