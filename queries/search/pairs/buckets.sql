{# The buckets that hold enough pairs for one of them to be frequent (Park, Chen and Yu). #}
SELECT pair % {{ buckets }} AS bucket
FROM {{ instances }} AS instances
GROUP BY pair % {{ buckets }}
HAVING count(*) >= (SELECT min(min_n) FROM {{ thresholds }})
