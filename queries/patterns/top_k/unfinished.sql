{# How many partitions need another pass, and the most that any threshold is about to fall. #}
SELECT count(*), coalesce(max(mined_n - min_n), 0) FROM {{ progress }} WHERE min_n < mined_n
