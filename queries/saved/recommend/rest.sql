{# The occurrences in the baskets that still have room. #}
SELECT basket, item FROM {{ occurrences }} WHERE basket IN (SELECT basket FROM {{ baskets }})
