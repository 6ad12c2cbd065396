{# The histogram of each partition. #}
SELECT part AS sample, target, n FROM {{ values }}
