{# The source rows with their baskets, for forms that read them many times. #}
SELECT * FROM {{ rows }} AS placed
