{# The buckets that hold enough pairs for one of them to be frequent (Park, Chen and Yu). #}
SELECT bucket
FROM {{ instances }} AS instances
GROUP BY bucket
HAVING count(*) >= (SELECT min(min_n) FROM {{ thresholds }})
