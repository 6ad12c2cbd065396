{# How many patterns there are to count, in all partitions. #}
SELECT count(*) FROM {{ places }} AS places
