{# The sets to count. #}
SELECT DISTINCT items FROM {{ sets }} AS sets
