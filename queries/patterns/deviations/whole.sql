{# The histogram of each partition. #}
SELECT part AS sample, band, target, n FROM {{ values }}
